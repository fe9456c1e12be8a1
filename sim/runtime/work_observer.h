/* What the checker of streams needs to know of work and memory, besides their order. */
#pragma once

#include "allocation.h"

#include <stdbool.h>
#include <stdint.h>

enum { GT_SIM_PAGE = 4096, GT_SIM_PAGE_WORDS = GT_SIM_PAGE / 64 };

/* Where the program made a call. The checker defines it, and it lasts until the process ends. */
typedef struct gt_sim_origin gt_sim_origin;
/* Whether the memory that a graph node or a host function points to still exists. It lasts as long.
 */
typedef struct gt_sim_lifetime gt_sim_lifetime;

typedef struct {
    const gt_sim_origin *(*origin)(void);
    /* The same for a call of cudaGraphLaunch. */
    const gt_sim_origin *(*graph_launch)(void);
    /* A graph or a host function will use this address later. */
    const gt_sim_lifetime *(*keep)(const void *address);
    /* A library call, or a kernel through a texture or a surface, uses these bytes. */
    void (*use)(const void *address, size_t size, bool is_write);
    /* The same for a library call's scattered bytes of one allocation: `bits` has one for each of
     * the GT_SIM_PAGE bytes from `page`, which is a multiple of that. */
    void (*use_in_page)(uintptr_t page, uint64_t *bits, bool is_write);
    /* It is about to be freed or unregistered. gt_sim_lock is held. */
    void (*release)(const gt_sim_allocation *allocation);
} gt_sim_work_observer;

/* NULL unless streams are checked. It is set before main() starts. */
extern const gt_sim_work_observer *gt_sim_work_checks;

static inline const gt_sim_origin *gt_sim_origin_here(void)
{
    return gt_sim_work_checks ? gt_sim_work_checks->origin() : NULL;
}

/* The same with the line of the script, for a caller that holds no lock. */
const gt_sim_origin *gt_sim_origin_in_script(void);

static inline void gt_sim_work_uses(const void *address, size_t size, bool is_write)
{
    if (gt_sim_work_checks)
        gt_sim_work_checks->use(address, size, is_write);
}
