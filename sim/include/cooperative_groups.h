/* Cooperative groups. */
#pragma once
#define _COOPERATIVE_GROUPS_H_

#include "host_defines.h"

#ifdef GT_SIM_COMPILES_KERNELS
#include "gputest/group_algorithms.h"
#include "gputest/groups.h"
#endif
#ifdef GT_SIM_PTX
#include "gputest/ptx/cluster_group.h"
#endif

/* NVIDIA's header brings this along. It is slow to read, so gputest-nvcc asks for it only once a
 * file has turned out to need it. */
#if defined(GT_SIM_GROUPS_INCLUDE_CCCL) && __has_include(<cuda/atomic>)
#include <cuda/atomic>
#endif
