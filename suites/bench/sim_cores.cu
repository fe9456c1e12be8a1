// Prints the best wall time, in seconds, of a kernel with barriers and many blocks.
#include <algorithm>
#include <chrono>
#include <cstdio>

enum { BLOCKS = 4096, THREADS = 256 };

__global__ void block_maxima(unsigned *maxima)
{
    __shared__ unsigned values[THREADS];
    values[threadIdx.x] = blockIdx.x + threadIdx.x;
    for (unsigned half = THREADS / 2; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            values[threadIdx.x] = max(values[threadIdx.x], values[threadIdx.x + half]);
    }
    if (threadIdx.x == 0)
        maxima[blockIdx.x] = values[0];
}

int main()
{
    using clock = std::chrono::steady_clock;
    unsigned *maxima;
    cudaMallocManaged(&maxima, BLOCKS * sizeof *maxima);
    std::chrono::duration<double> best = std::chrono::hours(1);
    for (int round = 0; round < 10; round++) {
        const clock::time_point start = clock::now();
        block_maxima<<<BLOCKS, THREADS>>>(maxima);
        cudaDeviceSynchronize();
        best = std::min<decltype(best)>(best, clock::now() - start);
    }
    printf("%f\n", best.count());
    return maxima[BLOCKS - 1] != BLOCKS + THREADS - 2;
}
