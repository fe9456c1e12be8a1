/* Lets a C++ front end read CUDA whose launches lint.sh has turned into calls. */
#include <cuda_runtime.h>
#include <gputest/device.h>

#undef __shared__
#define __shared__ thread_local
#define __noinline__ __attribute__((noinline))
