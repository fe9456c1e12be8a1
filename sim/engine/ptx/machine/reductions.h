/* A sum of floats depends on its order, and a checked launch must compute the same on every run.
 * So where several workers run it, each logs the atomics whose sites are GT_SIM_SITE_DEFERRED, and
 * applies its log once the blocks before its own have had theirs applied. */
#pragma once

#include "state.h"

typedef struct gt_ptx_reduction gt_ptx_reduction;
/* Applies `count` of them, while no other system thread does. */
typedef void gt_ptx_reducer(const gt_ptx_instruction *in, const gt_ptx_reduction *first,
                            size_t count);

struct gt_ptx_reduction {
    void *target;
    uint64_t operand;
};

/* Returns room for the instruction's `count` lanes, which the caller fills at once. */
gt_ptx_reduction *gt_ptx_reductions_add(gt_ptx_worker *worker, const gt_ptx_instruction *in,
                                        gt_ptx_reducer *reduce, unsigned count);
/* After the last of the blocks that the worker has claimed. It may wait for other workers. */
void gt_ptx_reductions_end_batch(gt_ptx_worker *worker);
/* When the worker leaves the run, for whatever reason. */
void gt_ptx_reductions_close(gt_ptx_worker *worker);
