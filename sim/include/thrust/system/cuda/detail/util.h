/* Libraries ask a policy for its stream through this header. Here every policy runs at once. */
#pragma once

#include <thrust/execution_policy.h>

#include <cuda_runtime_api.h>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub
{

template <class Policy>
cudaStream_t stream(Policy &)
{
    return nullptr;
}

} // namespace cuda_cub
THRUST_NAMESPACE_END
