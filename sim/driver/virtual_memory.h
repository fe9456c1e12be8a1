/* Virtual memory management. Physical memory is a part of a file in memory, so that it can be
 * mapped at several addresses and passed to another process. */
#pragma once

#include "call.h"
#include "runtime/allocation.h"

/* Describes the one mapping that holds `address`, whether or not any device may use it. */
bool gt_cu_find_mapping(CUdeviceptr address, gt_sim_allocation *found);
