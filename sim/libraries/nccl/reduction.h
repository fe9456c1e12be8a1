/* NCCL's element types, and its reductions of them. */
#pragma once

#include "nccl.h"

size_t gt_sim_nccl_size(ncclDataType_t type);
/* Combines `count` elements of each input, in the order of the ranks. */
void gt_sim_nccl_reduce(ncclDataType_t type, ncclRedOp_t op, const char *const *inputs, int ranks,
                        size_t count, void *output);
