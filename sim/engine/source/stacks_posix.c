#include "stacks.h"

#include "core/report.h"
#include "core/system.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    SLAB_STACKS = 32,
    /* Each guard page splits a mapping, and Linux allows a process 65,530 of those. */
    MOST_GUARDED_SLABS = 512,
    /* Stacks that start at the same place in their pages would share a few cache sets. */
    STAGGER = 192,
    STAGGER_ROOM = 4096,
};

static atomic_int slabs_mapped;

/* A guard page, the stack, and two more pages: an odd number of them spreads over the TLB. */
static size_t stride(void)
{
    return GT_SIM_STACK_SIZE + 3 * gt_sim_page_size();
}

void gt_sim_stacks_grow(gt_sim_stacks *stacks)
{
    char *slab = gt_sim_pages_map(SLAB_STACKS * stride());
    if (!slab)
        gt_sim_fatal("out of address space for the stacks of GPU threads");
    bool guarded = atomic_fetch_add(&slabs_mapped, 1) < MOST_GUARDED_SLABS;
    size_t first = stacks->slab_count++ * SLAB_STACKS;
    stacks->slabs = gt_sim_realloc(stacks->slabs, stacks->slab_count * sizeof *stacks->slabs);
    stacks->slabs[stacks->slab_count - 1] = slab;
    stacks->free = gt_sim_realloc(stacks->free, (first + SLAB_STACKS) * sizeof *stacks->free);
    for (size_t i = SLAB_STACKS; i-- > 0;) {
        char *bottom = slab + i * stride();
        if (guarded)
            gt_sim_pages_forbid(bottom, gt_sim_page_size());
        gt_sim_stacks_give(stacks, bottom + stride() - (first + i) * STAGGER % STAGGER_ROOM);
    }
}

bool gt_sim_stacks_hold(const gt_sim_stacks *stacks, const void *address)
{
    for (size_t i = 0; i < stacks->slab_count; i++) {
        if ((uintptr_t)address - (uintptr_t)stacks->slabs[i] < SLAB_STACKS * stride())
            return true;
    }
    return false;
}

void gt_sim_stacks_close(gt_sim_stacks *stacks)
{
    for (size_t i = 0; i < stacks->slab_count; i++)
        gt_sim_pages_unmap(stacks->slabs[i], SLAB_STACKS * stride());
    atomic_fetch_sub(&slabs_mapped, (int)stacks->slab_count);
    free(stacks->slabs);
    free(stacks->free);
    *stacks = (gt_sim_stacks){0};
}
