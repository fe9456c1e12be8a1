#include "block_reduce.cuh"

// Adds the sum of x to *total, with a grid of any size and one atomic addition for each block.
template <class T>
__global__ void reduce_sum(int n, const T *__restrict__ x, T *total)
{
    const int stride = gridDim.x * blockDim.x;
    T sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        sum += x[i];
    sum = block_reduce(sum, T(0), Add());
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}
