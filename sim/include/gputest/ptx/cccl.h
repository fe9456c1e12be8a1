/* What an installed CCCL must find defined before it looks at the compiler. */
#pragma once

#include "../../cuda.h"

/* It includes whichever of these headers exist, and ours only refuse. */
#ifndef CCCL_DISABLE_NVFP6_SUPPORT
#define CCCL_DISABLE_NVFP6_SUPPORT
#endif
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif
