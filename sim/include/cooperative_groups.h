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
