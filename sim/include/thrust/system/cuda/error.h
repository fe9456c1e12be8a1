/* CUDA's error codes as a category of thrust::system_error. */
#pragma once

#include <thrust/system_error.h>

#include <cuda_runtime_api.h>

THRUST_NAMESPACE_BEGIN
namespace system
{

inline const error_category &cuda_category()
{
    struct Category : error_category {
        const char *name() const override { return "cuda"; }
        std::string message(int code) const override
        {
            return std::string(cudaGetErrorName(cudaError_t(code))) + ": " +
                   cudaGetErrorString(cudaError_t(code));
        }
    };
    static const Category category{};
    return category;
}

} // namespace system
using system::cuda_category;
THRUST_NAMESPACE_END
