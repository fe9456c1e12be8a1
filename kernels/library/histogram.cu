// Adds to `counts` how many of the bytes fall into each of `bins` equal ranges. Each block counts
// in shared memory, of which it needs one unsigned for each bin.
__global__ void histogram(int n, const unsigned char *__restrict__ bytes, int bins,
                          unsigned *counts)
{
    extern __shared__ unsigned own_counts[];
    for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
        own_counts[bin] = 0;
    __syncthreads(); // the counts are cleared

    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&own_counts[bytes[i] * bins / 256], 1U);
    __syncthreads(); // the counts are complete

    for (int bin = threadIdx.x; bin < bins; bin += blockDim.x)
        atomicAdd(&counts[bin], own_counts[bin]);
}
