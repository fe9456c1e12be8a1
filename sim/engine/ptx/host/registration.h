/* What the host half of a CUDA file calls, when clang has compiled it: to register its device code
 * before main() starts, and for <<<>>>. */
#pragma once

#include "runtime/engine.h"

void **__cudaRegisterFatBinary(const void *wrapper);
void __cudaRegisterFatBinaryEnd(void **handle);
void __cudaUnregisterFatBinary(void **handle);
int __cudaRegisterFunction(void **handle, const void *stub, const char *device_function,
                           const char *name, int thread_limit, void *thread, void *block,
                           void *threads, void *blocks, int *warp_size);
void __cudaRegisterVar(void **handle, void *shadow, const char *device_address, const char *name,
                       int is_extern, size_t size, int is_constant, int is_global);

/* nvcc's stubs launch through these two. Such a kernel is refused, but by name. */
cudaError_t __cudaGetKernel(const void **kernel, const void *stub);
cudaError_t __cudaLaunchKernel(const void *kernel, dim3 blocks, dim3 threads, void **arguments,
                               size_t shared, cudaStream_t stream);

unsigned __cudaPushCallConfiguration(dim3 blocks, dim3 threads, size_t shared, cudaStream_t stream);
cudaError_t __cudaPopCallConfiguration(dim3 *blocks, dim3 *threads, size_t *shared,
                                       cudaStream_t *stream);
