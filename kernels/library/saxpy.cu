// y = a x + y, with a grid of any size.
__global__ void saxpy(int n, float a, const float *__restrict__ x, float *__restrict__ y)
{
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        y[i] = a * x[i] + y[i];
}
