#include "block_reduce.cuh"

// Gives each row a mean of 0 and a variance of 1, and then scales and shifts each column. There is
// a block for each row. The arithmetic is in float, whatever T is.
template <class T>
__global__ void layer_norm(int columns, float epsilon, const T *__restrict__ x,
                           const T *__restrict__ gamma, const T *__restrict__ beta,
                           T *__restrict__ y)
{
    x += blockIdx.x * columns;
    y += blockIdx.x * columns;

    float sum = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        sum += float(x[i]);
    const float mean = block_reduce(sum, 0.0F, Add()) / columns;

    // A second pass, since the mean of the squares less the square of the mean can cancel.
    float squares = 0;
    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        squares += (float(x[i]) - mean) * (float(x[i]) - mean);
    const float scale = rsqrtf(block_reduce(squares, 0.0F, Add()) / columns + epsilon);

    for (int i = threadIdx.x; i < columns; i += blockDim.x)
        y[i] = T((float(x[i]) - mean) * scale * float(gamma[i]) + float(beta[i]));
}
