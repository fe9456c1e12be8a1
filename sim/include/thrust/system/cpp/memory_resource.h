/* Takes the place of Thrust's own header, so that a device_vector holds device memory although the
 * algorithms run on the host. */
#pragma once

#include <cuda_runtime_api.h>
#include <thrust/mr/fancy_pointer_resource.h>
#include <thrust/mr/new.h>
#include <thrust/system/cpp/pointer.h>

#include <new>

namespace gt_sim
{

template <bool Managed>
struct ThrustMemory : thrust::mr::memory_resource<> {
    void *do_allocate(size_t size, size_t) override
    {
        void *memory = nullptr;
        if (Managed ? cudaMallocManaged(&memory, size) : cudaMalloc(&memory, size))
            throw std::bad_alloc();
        return memory;
    }

    void do_deallocate(void *memory, size_t, size_t) override { cudaFree(memory); }
};

} // namespace gt_sim

THRUST_NAMESPACE_BEGIN
namespace system
{
namespace cpp
{
using memory_resource = mr::fancy_pointer_resource<gt_sim::ThrustMemory<false>, pointer<void>>;
using universal_memory_resource =
    mr::fancy_pointer_resource<gt_sim::ThrustMemory<true>, universal_pointer<void>>;
using universal_host_pinned_memory_resource = universal_memory_resource;
} // namespace cpp
} // namespace system
THRUST_NAMESPACE_END
