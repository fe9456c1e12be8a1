/* The memory that kernels may use: allocations, variables, and each block's shared variables.
 *
 * All that the runtime allocates comes from one large arena, with wide gaps and without early
 * reuse. So an overrun or a stale pointer hits nothing, and tells which allocation it came from. */
#pragma once

#include "debuginfo/places.h"
#include "events.h"
#include "runtime/allocation.h"

enum { GT_SIM_FOOTPRINT_MAPS = 7 };

typedef struct gt_sim_region {
    uintptr_t start;
    size_t size;
    gt_sim_memory_kind kind; /* unless it is shared */
    bool is_shared, is_dynamic, is_freed;
    bool host_may_use;    /* although it is device memory */
    bool is_annotated;    /* see pools/parts.h */
    bool is_poisoned;     /* bytes that are not zero may still be unwritten */
    unsigned case_number; /* the value of gt_sim_arena.case_number when it was made */
    unsigned variable;    /* if it is shared, its index among those of the launch */

    /* See written.h. */
    size_t unwritten;
    uint64_t *written;
    /* See host_writes.h. */
    bool has_been_used, tracks_host;
    atomic_bool has_host_writes;
    unsigned reviewed_in;                /* an attempt */
    struct gt_sim_shared_claims *claims; /* if it is shared; in scratch memory, or NULL */
    /* These are made when first needed, each by one call of malloc. */
    struct gt_sim_shadow *shadow;
    struct gt_sim_footprint_map *footprints[GT_SIM_FOOTPRINT_MAPS];

    /* With the gaps on both sides. */
    uintptr_t first, end;
    void *allocated; /* where it started when it was made */
    size_t allocated_size;
    struct gt_sim_region *next, **link; /* among the live ones, or in quarantine */

    const gt_sim_site *declared; /* or NULL */
    const char *name;            /* of a shared variable, or NULL */
    gt_sim_trace allocated_by, freed_by;
    struct gt_sim_op *freed_in; /* if cudaFreeAsync has freed it; from malloc */
} gt_sim_region;

GT_SIM_HIDDEN extern struct gt_sim_arena {
    uintptr_t start;
    size_t size;
    unsigned case_number;
    unsigned version;    /* changes when a region goes */
    gt_sim_region *live; /* the newest first; read it under gt_sim_lock */
} gt_sim_arena;

static inline bool gt_sim_arena_holds(uintptr_t address)
{
    return address - gt_sim_arena.start < gt_sim_arena.size;
}

/* Zeroed, and aligned to 512 bytes. A packed one has narrow gaps, and shares its pages. Returns
 * NULL if the arena is full. */
gt_sim_region *gt_sim_region_allocate(size_t size, bool is_packed);
/* For the program's own storage. Returns NULL if that overlaps a region. */
gt_sim_region *gt_sim_region_adopt(void *start, size_t size);
/* One from the arena is remembered for a long while, with its contents for a shorter one. */
void gt_sim_region_free(gt_sim_region *region);
/* While they are pinned, a freed region and its shadows stay valid. */
void gt_sim_regions_pin(bool pin);
/* Call it between launches, before a region's bounds change. */
void gt_sim_region_drop_shadows(gt_sim_region *region);

/* The region whose bytes or gaps hold `address`, or NULL. */
gt_sim_region *gt_sim_region_near(uintptr_t address);
/* The nearest that lies within `distance`, or NULL. */
gt_sim_region *gt_sim_region_within(uintptr_t address, size_t distance);

static inline bool gt_sim_region_holds(const gt_sim_region *region, uintptr_t address, size_t size)
{
    return address - region->start < region->size && size <= region->start + region->size - address;
}

static inline bool gt_sim_region_is_for_host(const gt_sim_region *region)
{
    return !region->is_freed && !region->is_shared &&
           (region->host_may_use || region->kind == GT_SIM_MANAGED_MEMORY ||
            region->kind == GT_SIM_PINNED_MEMORY);
}
