/* The kernels of sim.cu, in OpenCL C. */

kernel void saxpy(global const float *x, global float *y, int n)
{
    int i = get_global_id(0);
    if (i < n)
        y[i] = 2 * x[i] + y[i];
}

kernel void reduce(global const float *x, global float *sums, int n)
{
    local float s[256];
    int t = get_local_id(0);
    s[t] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int d = 128; d; d >>= 1) {
        if (t < d)
            s[t] += s[t + d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0)
        sums[get_group_id(0)] = s[0];
}

kernel void matmul(global const float *m, global float *out, int n)
{
    local float a[16][16], b[16][16];
    int tx = get_local_id(0), ty = get_local_id(1), row = get_global_id(1), col = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k += 16) {
        a[ty][tx] = m[row * n + k + tx];
        b[ty][tx] = m[(k + ty) * n + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < 16; j++)
            sum += a[ty][j] * b[j][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[row * n + col] = sum;
}

/* PoCL 3.1 has no shuffles, so a work-group is one warp, which exchanges through local memory. */
float exchange(local float *lanes, float value, int distance)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    lanes[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    return lanes[get_local_id(0) ^ distance];
}

kernel void softmax(global const float *x, global float *y, int n)
{
    local float lanes[32];
    int first = get_group_id(0) * 128 + get_local_id(0), end = get_group_id(0) * 128 + 128;
    float most = -INFINITY, sum = 0;
    for (int i = first; i < end; i += 32)
        most = fmax(most, x[i]);
    for (int d = 16; d; d >>= 1)
        most = fmax(most, exchange(lanes, most, d));
    for (int i = first; i < end; i += 32)
        sum += y[i] = exp(x[i] - most);
    for (int d = 16; d; d >>= 1)
        sum += exchange(lanes, sum, d);
    for (int i = first; i < end; i += 32)
        y[i] /= sum;
}

kernel void spmv(global const float *x, global float *y, int rows, global const int *columns,
                 global const int *starts)
{
    int row = get_global_id(0);
    if (row >= rows)
        return;
    float sum = 0;
    for (int j = starts[row]; j < starts[row + 1]; j++)
        sum += x[j] * x[columns[j]];
    y[row] = sum;
}

/* Nor has it atomics on floats. */
kernel void histogram(global const float *x, global unsigned *counts, int n, global const int *keys)
{
    local unsigned bins[256];
    bins[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_add(&bins[keys[i] & 255], 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
}
