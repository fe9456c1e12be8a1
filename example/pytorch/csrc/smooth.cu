#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

constexpr int BLOCK = 128;

__global__ void smooth_kernel(const float *x, float *y, int64_t n)
{
    __shared__ float tile[BLOCK + 2];
    int64_t start = int64_t{blockIdx.x} * BLOCK;
    for (int i = threadIdx.x; i < BLOCK + 2; i += BLOCK) {
        int64_t at = start + i - 1;
        tile[i] = at >= 0 && at < n ? x[at] : 0;
    }
    __syncthreads();
    unsigned t = threadIdx.x;
    if (start + t < n)
        y[start + t] = (tile[t] + tile[t + 1] + tile[t + 2]) / 3;
}

static at::Tensor smooth(const at::Tensor &input)
{
    TORCH_CHECK(input.dim() == 1, "smooth takes a vector");
    const c10::cuda::CUDAGuard guard(input.device());
    at::Tensor x = input.contiguous(), y = at::empty_like(x);
    if (!x.numel())
        return y;
    smooth_kernel<<<(x.numel() + BLOCK - 1) / BLOCK, BLOCK, 0, c10::cuda::getCurrentCUDAStream()>>>(
        x.const_data_ptr<float>(), y.mutable_data_ptr<float>(), x.numel());
    C10_CUDA_KERNEL_LAUNCH_CHECK();
    return y;
}

TORCH_LIBRARY(example, library)
{
    library.def("smooth(Tensor x) -> Tensor");
    library.impl("smooth", c10::kCUDA, smooth);
}
