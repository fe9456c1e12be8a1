#include "block_reduce.cuh"

// The softmax of each row, with a block for each. The row's largest value is taken off first, so
// that no exponential overflows.
__global__ void softmax(int columns, const float *__restrict__ x, float *__restrict__ y)
{
    x += blockIdx.x * columns;
    y += blockIdx.x * columns;

    float largest = -INFINITY;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        largest = fmaxf(largest, x[i]);
    largest = block_reduce(largest, -INFINITY, Larger());

    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        sum += expf(x[i] - largest);
    sum = block_reduce(sum, 0.0F, Add());

    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        y[i] = expf(x[i] - largest) / sum;
}
