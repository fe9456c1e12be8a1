// Kernels of other kinds than sim.cu's, measured in the same way. Arguments choose among them.
#include "race.h"

#include <algorithm>
#include <numeric>
#include <random>

constexpr int side = 1024, n = side * side, bodies = 1024, width = 256;

// Blelloch's scan of each 512 elements.
__global__ void scan(const float *x, float *y)
{
    __shared__ float s[512];
    int t = threadIdx.x, first = blockIdx.x * 512, step = 1;
    s[2 * t] = x[first + 2 * t];
    s[2 * t + 1] = x[first + 2 * t + 1];
    for (int d = 256; d; d >>= 1, step *= 2) {
        __syncthreads();
        if (t < d)
            s[step * (2 * t + 2) - 1] += s[step * (2 * t + 1) - 1];
    }
    if (t == 0)
        s[511] = 0;
    for (int d = 1; d < 512; d *= 2) {
        step >>= 1;
        __syncthreads();
        if (t < d) {
            int a = step * (2 * t + 1) - 1, b = a + step;
            float left = s[a];
            s[a] = s[b];
            s[b] += left;
        }
    }
    __syncthreads();
    y[first + 2 * t] = s[2 * t];
    y[first + 2 * t + 1] = s[2 * t + 1];
}

// Hillis and Steele's, of each 256.
__global__ void doubling_scan(const float *x, float *y)
{
    __shared__ float s[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    s[t] = x[i];
    __syncthreads();
    for (int d = 1; d < 256; d *= 2) {
        float left = t >= d ? s[t - d] : 0;
        __syncthreads();
        s[t] += left;
        __syncthreads();
    }
    y[i] = s[t];
}

__global__ void stencil(const float *x, float *y, int size)
{
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    int i = row * size + column;
    if (row > 0 && row < size - 1 && column > 0 && column < size - 1)
        y[i] = 0.25f * (x[i - 1] + x[i + 1] + x[i - size] + x[i + size]);
}

__global__ void transpose(const float *x, float *y, int size)
{
    __shared__ float tile[32][33];
    int tx = threadIdx.x, row = blockIdx.y * 32, column = blockIdx.x * 32;
    for (int j = threadIdx.y; j < 32; j += 8)
        tile[j][tx] = x[(row + j) * size + column + tx];
    __syncthreads();
    for (int j = threadIdx.y; j < 32; j += 8)
        y[(column + j) * size + row + tx] = tile[tx][j];
}

__global__ void permute(const int *from, const int *to, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    y[to[i]] = x[from[i]];
}

__global__ void attract(const float4 *at, float *pull, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 own = at[i];
    float sum = 0;
    for (int j = 0; j < count; j++) {
        float4 other = at[j];
        float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
        float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 1);
        sum += other.w * inverse * inverse * inverse;
    }
    pull[i] = sum;
}

__device__ float block_sum(float value)
{
    __shared__ float sums[32];
    for (int d = 16; d; d >>= 1)
        value += __shfl_down_sync(~0u, value, d);
    __syncthreads();
    if (threadIdx.x % 32 == 0)
        sums[threadIdx.x / 32] = value;
    __syncthreads();
    value = 0;
    for (unsigned i = 0; i < blockDim.x / 32; i++)
        value += sums[i];
    return value;
}

__global__ void layernorm(const float *x, float *y)
{
    size_t i = size_t(blockIdx.x) * width + threadIdx.x;
    float centred = x[i] - block_sum(x[i]) / width;
    y[i] = 4 + centred * rsqrtf(block_sum(centred * centred) / width + 1);
}

__global__ void count_keys(const int *keys, unsigned *counts)
{
    atomicAdd(&counts[keys[blockIdx.x * blockDim.x + threadIdx.x] % 1024], 1);
}

__global__ void sum_by_key(const int *keys, const float *x, float *sums)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    atomicAdd(&sums[keys[i] % 65536], x[i]);
}

__global__ void triad(const double *a, const double *b, double *c, size_t count)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        c[i] = a[i] + 3 * b[i];
}

__global__ void grey(const unsigned char *rgb, unsigned char *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

// A product with a transposed matrix, in which no load is coalesced.
__global__ void dot_rows(const float *x, float *y, int size)
{
    int a = blockIdx.x * 16 + threadIdx.x, b = blockIdx.y * 16 + threadIdx.y;
    const float *left = x + a * size, *right = x + b * size;
    float sum = 0;
    for (int k = 0; k < size; k++)
        sum += left[k] * right[k];
    y[a * size + b] = sum;
}

// Sorts each 256 elements.
__global__ void bitonic(const int *keys, int *sorted)
{
    __shared__ int s[256];
    int t = threadIdx.x;
    s[t] = keys[blockIdx.x * 256 + t];
    __syncthreads();
    for (int k = 2; k <= 256; k *= 2) {
        for (int j = k / 2; j; j /= 2) {
            int other = t ^ j;
            if (other > t && (s[t] > s[other]) == !(t & k)) {
                int own = s[t];
                s[t] = s[other];
                s[other] = own;
            }
            __syncthreads();
        }
    }
    sorted[blockIdx.x * 256 + t] = s[t];
}

static bool race_tiles(const mirror<float> &x, mirror<float> &y)
{
    const float *in = x.host;
    float *out = y.host;
    bool ok = race(
        "scan", y, [&] { scan<<<n / 512, 256>>>(x.device, y.device); },
        [&] {
            for (int at = 0; at < n; at += 512)
                std::exclusive_scan(in + at, in + at + 512, out + at, 0.0f);
        });
    ok &= race(
        "doubling", y, [&] { doubling_scan<<<n / 256, 256>>>(x.device, y.device); },
        [&] {
            for (int at = 0; at < n; at += 256)
                std::inclusive_scan(in + at, in + at + 256, out + at);
        });
    ok &= race(
        "stencil", y,
        [&] { stencil<<<dim3(side / 16, side / 16), dim3(16, 16)>>>(x.device, y.device, side); },
        [&] {
            for (int row = 1; row < side - 1; row++) {
                for (int i = row * side + 1; i < (row + 1) * side - 1; i++)
                    out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - side] + in[i + side]);
            }
        });
    ok &= race(
        "transpose", y,
        [&] { transpose<<<dim3(side / 32, side / 32), dim3(32, 8)>>>(x.device, y.device, side); },
        [&] {
            for (int i = 0; i < n; i++)
                out[i % side * side + i / side] = in[i];
        });
    return ok;
}

static bool race_sums(const mirror<float> &x, mirror<float> &y)
{
    const float *in = x.host;
    float *out = y.host;
    bool ok = race(
        "n-body", y,
        [&] { attract<<<bodies / 128, 128>>>((const float4 *)x.device, y.device, bodies); },
        [&] {
            for (int i = 0; i < bodies; i++) {
                float sum = 0;
                for (const float *other = in; other < in + 4 * bodies; other += 4) {
                    float dx = other[0] - in[4 * i], dy = other[1] - in[4 * i + 1];
                    float dz = other[2] - in[4 * i + 2];
                    float inverse = 1 / sqrtf(dx * dx + dy * dy + dz * dz + 1);
                    sum += other[3] * inverse * inverse * inverse;
                }
                out[i] = sum;
            }
        });
    ok &= race(
        "layernorm", y, [&] { layernorm<<<n / width, width>>>(x.device, y.device); },
        [&] {
            for (int at = 0; at < n; at += width) {
                float mean = std::accumulate(in + at, in + at + width, 0.0f) / width, squares = 0;
                for (int i = at; i < at + width; i++)
                    squares += (in[i] - mean) * (in[i] - mean);
                float scale = 1 / sqrtf(squares / width + 1);
                for (int i = at; i < at + width; i++)
                    out[i] = 4 + (in[i] - mean) * scale;
            }
        });
    ok &= race(
        "strided", y, [&] { dot_rows<<<dim3(12, 12), dim3(16, 16)>>>(x.device, y.device, 192); },
        [&] {
            for (int i = 0; i < 192 * 192; i++) {
                const float *left = in + i / 192 * 192;
                out[i] = std::inner_product(left, left + 192, in + i % 192 * 192, 0.0f);
            }
        });
    return ok;
}

static bool race_keys(const mirror<float> &x, mirror<float> &y)
{
    std::vector<int> order(n);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::minstd_rand());
    mirror<int> keys(n, [&](int i) { return order[i]; }), sorted(n / 16);
    mirror<int> places(n, [&](int i) { return order[n - 1 - i]; });
    mirror<unsigned> counts(1024);
    bool ok = race(
        "permute", y,
        [&] { permute<<<n / 256, 256>>>(keys.device, places.device, x.device, y.device); },
        [&] {
            for (int i = 0; i < n; i++)
                y.host[places.host[i]] = x.host[keys.host[i]];
        });
    ok &= race(
        "counts", counts, [&] { count_keys<<<n / 256, 256>>>(keys.device, counts.device); },
        [&] {
            for (int i = 0; i < n; i++)
                counts.host[keys.host[i] % 1024]++;
        });
    ok &= race(
        "sums", y, [&] { sum_by_key<<<n / 256, 256>>>(keys.device, x.device, y.device); },
        [&] {
            for (int i = 0; i < n; i++)
                y.host[keys.host[i] % 65536] += x.host[i];
        });
    ok &= race(
        "bitonic", sorted,
        [&] { bitonic<<<sorted.count / 256, 256>>>(keys.device, sorted.device); },
        [&] {
            std::copy_n(keys.host, sorted.count, sorted.host);
            for (int at = 0; at < sorted.count; at += 256)
                std::sort(sorted.host + at, sorted.host + at + 256);
        });
    return ok;
}

static bool race_types()
{
    mirror<double> a(n, [](int i) { return i; }), b(n, [](int i) { return i % 9; }), c(n);
    mirror<unsigned char> rgb(3 * n, [](int i) { return i * 7; }), pixels(n);
    bool ok = race(
        "doubles", c, [&] { triad<<<128, 256>>>(a.device, b.device, c.device, n); },
        [&] {
            for (int i = 0; i < c.count; i++)
                c.host[i] = a.host[i] + 3 * b.host[i];
        });
    ok &= race(
        "bytes", pixels, [&] { grey<<<n / 256, 256>>>(rgb.device, pixels.device); },
        [&] {
            const unsigned char *in = rgb.host;
            for (unsigned char *out = pixels.host, *end = out + n; out < end; in += 3)
                *out++ = (77 * in[0] + 150 * in[1] + 29 * in[2]) >> 8;
        });
    return ok;
}

int main(int argc, char **argv)
{
    chosen.assign(argv + 1, argv + argc);
    mirror<float> x(n, [](int i) { return i % 7; }), y(n);
    bool ok = race_tiles(x, y);
    ok &= race_sums(x, y);
    ok &= race_keys(x, y);
    ok &= race_types();
    return !ok;
}
