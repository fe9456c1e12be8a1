/* Lets a C++ front end read CUDA whose launches lint.sh has turned into calls. */
#define __GPUTEST_REWRITER__
#include <cuda_runtime.h>

#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__
#define __host__
#define __device__
#define __global__
#define __shared__ thread_local
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
/* The C++ library has it inside attributes, so it cannot become one. */
#define __noinline__
