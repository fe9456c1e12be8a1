#include "scratch.h"

#include "core/lock.h"
#include "core/report.h"
#include "core/system.h"

#include <string.h>

enum { ALIGNMENT = 64, SLAB_SIZE = 4 << 20 };

typedef struct gt_sim_slab {
    _Alignas(ALIGNMENT) struct gt_sim_slab *next;
} slab;

static slab *spare;

static void add_slab(gt_sim_scratch *scratch)
{
    gt_sim_lock();
    slab *added = spare;
    if (added)
        spare = added->next;
    gt_sim_unlock();
    if (!added) {
        if (!(added = gt_sim_pages_map(SLAB_SIZE)))
            gt_sim_fatal("out of address space for the checkers");
        if (scratch->slabs)
            gt_sim_pages_expect_dense(added, SLAB_SIZE);
    }
    added->next = scratch->slabs;
    *scratch = (gt_sim_scratch){(char *)(added + 1), (char *)added + SLAB_SIZE, added};
}

void *gt_sim_scratch_take(gt_sim_scratch *scratch, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > SLAB_SIZE - sizeof(slab))
        gt_sim_fatal("the checkers asked for %zu bytes of scratch memory at once", size);
    if (!scratch->slabs || size > (size_t)(scratch->end - scratch->next))
        add_slab(scratch);
    scratch->next += size;
    return scratch->next - size;
}

void *gt_sim_scratch_take_zeroed(gt_sim_scratch *scratch, size_t size)
{
    return memset(gt_sim_scratch_take(scratch, size), 0, size);
}

void gt_sim_scratch_reset(gt_sim_scratch *scratch)
{
    gt_sim_lock();
    while (scratch->slabs) {
        slab *used = scratch->slabs;
        scratch->slabs = used->next;
        used->next = spare;
        spare = used;
    }
    gt_sim_unlock();
}
