/* The stacks of one worker's fibers. A zeroed pool is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A GPU thread may have 512 KiB of local memory. */
enum { GT_SIM_STACK_SIZE = 576 << 10 };

typedef struct {
    void **free;
    size_t free_count;
    void **slabs; /* each holds one stack or several */
    size_t slab_count;
} gt_sim_stacks;

void gt_sim_stacks_grow(gt_sim_stacks *stacks);

/* Returns a stack: its top, or on Windows its fiber. The one given back last comes first, as it is
 * still cached. */
static inline void *gt_sim_stacks_take(gt_sim_stacks *stacks)
{
    if (!stacks->free_count)
        gt_sim_stacks_grow(stacks);
    return stacks->free[--stacks->free_count];
}

static inline void gt_sim_stacks_give(gt_sim_stacks *stacks, void *top)
{
    stacks->free[stacks->free_count++] = top;
}

bool gt_sim_stacks_hold(const gt_sim_stacks *stacks, const void *address);
/* Frees them all, also those in use, and leaves the pool empty. */
void gt_sim_stacks_close(gt_sim_stacks *stacks);
