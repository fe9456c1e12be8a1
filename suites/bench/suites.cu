// The kernel of suites.sh. Its main() is the test that one would write by hand, for CTest.
#include <cmath>
#include <cstdlib>
#include <vector>

__global__ void saxpy(int n, float a, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}

int main(int argc, char **argv)
{
    const int n = argc > 1 ? std::atoi(argv[1]) : 1;
    const size_t bytes = n * sizeof(float);
    std::vector<float> x(n), y(n, 1);
    for (int i = 0; i < n; i++)
        x[i] = i % 7;
    float *device_x, *device_y;
    if (cudaMalloc(&device_x, bytes) || cudaMalloc(&device_y, bytes))
        return EXIT_FAILURE;
    cudaMemcpy(device_x, x.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(device_y, y.data(), bytes, cudaMemcpyHostToDevice);
    saxpy<<<(n + 127) / 128, 128>>>(n, 2.5F, device_x, device_y);
    cudaMemcpy(y.data(), device_y, bytes, cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) {
        if (!(std::fabs(y[i] - (2.5F * x[i] + 1)) < 1e-5F))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
