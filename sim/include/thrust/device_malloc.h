/* Takes the place of Thrust's own header, so that these give and take device memory. */
#pragma once

#include <thrust/device_ptr.h>
#include <thrust/memory.h>

#include <cuda_runtime_api.h>

#include <new>

THRUST_NAMESPACE_BEGIN

inline device_ptr<void> device_malloc(size_t size)
{
    void *memory = nullptr;
    if (cudaMalloc(&memory, size))
        throw std::bad_alloc();
    return device_ptr<void>(memory);
}

template <class T>
device_ptr<T> device_malloc(size_t count)
{
    return device_ptr<T>(static_cast<T *>(device_malloc(count * sizeof(T)).get()));
}

inline void device_free(device_ptr<void> memory)
{
    cudaFree(memory.get());
}

THRUST_NAMESPACE_END
