/* thrust::cuda::par, as the host policy. A stream's earlier work has always been done already. */
#pragma once

#include <thrust/execution_policy.h>

#include <cuda_runtime_api.h>

THRUST_NAMESPACE_BEGIN
namespace cuda
{

struct par_t : system::cpp::execution_policy<par_t> {
    constexpr par_t on(cudaStream_t) const { return *this; }
    template <class Allocator>
    constexpr par_t operator()(Allocator &&) const
    {
        return *this;
    }
};

static const par_t par{}, par_nosync{};

} // namespace cuda
THRUST_NAMESPACE_END
