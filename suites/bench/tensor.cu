// The CPU seconds of a 512 x 512 x 512 product of halves: in a plain loop over floats, or else on
// tensor cores in three ways. B is stored by columns.
#include <cstdio>
#include <ctime>
#include <cuda_pipeline_primitives.h>
#include <mma.h>
#include <vector>

enum { N = 512, TILE = 64, DEPTH = 32, PADDED = DEPTH + 8 };

__device__ void mma(float *d, const unsigned *a, const unsigned *b)
{
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, "
        "{%8, %9}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__device__ void store(float *c, int row, int column, const float *d)
{
    const int lane = threadIdx.x % 32;
#pragma unroll
    for (int i = 0; i < 4; i++)
        c[(row + lane / 4 + i / 2 * 8) * N + column + lane % 4 * 2 + i % 2] = d[i];
}

// A warp makes 16 x 8 sums, straight from global memory.
__global__ void direct(const half *a, const half *b, float *c)
{
    const int row = blockIdx.y * 16, column = blockIdx.x * 8;
    const unsigned *x = (const unsigned *)(a + (row + threadIdx.x / 4) * N) + threadIdx.x % 4;
    const unsigned *y = (const unsigned *)(b + (column + threadIdx.x / 4) * N) + threadIdx.x % 4;
    float d[4] = {};
    for (int k = 0; k < N / 2; k += 8) {
        const unsigned left[] = {x[k], x[k + 4 * N], x[k + 4], x[k + 4 * N + 4]};
        const unsigned right[] = {y[k], y[k + 4]};
        mma(d, left, right);
    }
    store(c, row, column, d);
}

__device__ void load_tiles(unsigned *to, const half *row)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                 : "r"(unsigned(__cvta_generic_to_shared(row))));
}

// Four warps make 64 x 64 sums, through cp.async and ldmatrix.
__global__ void staged(const half *a, const half *b, float *c)
{
    __shared__ alignas(16) half x[TILE][PADDED], y[TILE][PADDED];
    const int lane = threadIdx.x % 32, row = threadIdx.x / 64 * 32,
              column = threadIdx.x / 32 % 2 * 32;
    float d[2][4][4] = {};
    for (int k = 0; k < N; k += DEPTH) {
        for (int i = threadIdx.x / 4, j = threadIdx.x % 4 * 8; i < TILE; i += 32) {
            __pipeline_memcpy_async(&x[i][j], a + (blockIdx.y * TILE + i) * N + k + j, 16);
            __pipeline_memcpy_async(&y[i][j], b + (blockIdx.x * TILE + i) * N + k + j, 16);
        }
        __pipeline_commit();
        __pipeline_wait_prior(0);
        __syncthreads();
        unsigned left[4], right[4][4];
#pragma unroll
        for (int j = 0; j < 4; j++)
            load_tiles(right[j], &y[column + 8 * j + lane % 8][lane / 8 * 8]);
#pragma unroll
        for (int i = 0; i < 4; i++) {
            load_tiles(left, &x[row + i % 2 * 16 + lane % 16][i / 2 * 16 + lane / 16 * 8]);
#pragma unroll
            for (int j = 0; j < 4; j++)
                mma(d[i % 2][j], left, &right[j][i / 2 * 2]);
        }
        __syncthreads();
    }
#pragma unroll
    for (int i = 0; i < 8; i++)
        store(c, blockIdx.y * TILE + row + i / 4 * 16, blockIdx.x * TILE + column + i % 4 * 8,
              d[i / 4][i % 4]);
}

__global__ void fragments(const half *a, const half *b, float *c)
{
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> x;
    fragment<matrix_b, 16, 16, 16, half, col_major> y;
    fragment<accumulator, 16, 16, 16, float> d;
    fill_fragment(d, 0);
    for (int k = 0; k < N; k += 16) {
        load_matrix_sync(x, a + blockIdx.y * 16 * N + k, N);
        load_matrix_sync(y, b + blockIdx.x * 16 * N + k, N);
        mma_sync(d, x, y, d);
    }
    store_matrix_sync(c + blockIdx.y * 16 * N + blockIdx.x * 16, d, N, mem_row_major);
}

template <class Work>
static double best_seconds(Work work)
{
    double best = 1e9;
    for (int i = 0; i < 3; i++) {
        const clock_t start = clock();
        work();
        best = fmin(best, double(clock() - start) / CLOCKS_PER_SEC);
    }
    return best;
}

static float element(int i)
{
    return float(i * 7 % 11 - 5);
}

static float sum_at(const float *m, int i)
{
    float sum = 0;
    for (int k = 0; k < N; k++)
        sum += m[i / N * N + k] * m[i % N * N + k];
    return sum;
}

int main(int argc, char **)
{
    std::vector<float> m(N * N), sums(N * N);
    for (int i = 0; i < N * N; i++)
        m[i] = element(i);
    if (argc > 1) {
        printf("%f\n", best_seconds([&] {
                   for (int i = 0; i < N * N; i++)
                       sums[i] = sum_at(m.data(), i);
               }));
        return sums[N + 2] != sum_at(m.data(), N + 2);
    }
    const std::vector<half> halves(m.begin(), m.end());
    half *a;
    float *c;
    cudaMalloc(&a, N * N * sizeof *a);
    cudaMalloc(&c, N * N * sizeof *c);
    cudaMemcpy(a, halves.data(), N * N * sizeof *a, cudaMemcpyHostToDevice);
    bool is_right = true;
    const auto time = [&](const char *name, auto kernel, dim3 blocks, int threads) {
        cudaMemset(c, 0, N * N * sizeof *c);
        printf("%s %f\n", name, best_seconds([&] {
                   kernel<<<blocks, threads>>>(a, a, c);
                   cudaDeviceSynchronize();
               }));
        cudaMemcpy(sums.data(), c, N * N * sizeof *c, cudaMemcpyDeviceToHost);
        for (int i = 0; i < N * N; i += 37)
            is_right &= sums[i] == sum_at(m.data(), i);
    };
    time("direct", direct, dim3(N / 8, N / 16), 32);
    time("staged", staged, dim3(N / TILE, N / TILE), 128);
    time("wmma", fragments, dim3(N / 16, N / 16), 32);
    cudaFree(a);
    cudaFree(c);
    return !is_right;
}
