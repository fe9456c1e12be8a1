/* Cooperative groups. */
#pragma once
#define _COOPERATIVE_GROUPS_H_

#ifdef __GPUTEST_REWRITER__
#include "gputest/group_algorithms.h"
#include "gputest/groups.h"
#endif
