/* The memory that kernels may use, and what the checkers know of each word of it.
 *
 * All that the runtime allocates comes from one large arena, with wide gaps and without early
 * reuse. So an overrun or a stale pointer hits nothing, and tells which allocation it came from. */
#pragma once

#include "debuginfo/places.h"
#include "runtime/allocations.h"

/* The last plain write of four bytes, and one read or atomic operation. See order.h. */
typedef struct {
    uint64_t write, read;
} gt_sim_cell;

typedef struct gt_sim_region {
    uintptr_t start;
    size_t size;
    gt_sim_memory_kind kind; /* unless it is shared */
    bool is_shared, is_freed;
    bool is_lent;     /* to Thrust, so the host may use it */
    bool is_poisoned; /* bytes that are not zero may still be unwritten */
    unsigned owner;   /* the value of gt_sim_arena.owner when it was made */
    gt_sim_trace made, freed;

    /* An entry for each word. gt_sim_region_shadow makes them. */
    gt_sim_cell *cells;
    uint8_t *written; /* a bit for each byte */

    /* With the gaps on both sides. */
    uintptr_t first, end;
    void *given; /* where it started when it was made */
    size_t given_size;
    struct gt_sim_region *next, **link; /* among the live ones, or in quarantine */
} gt_sim_region;

GT_SIM_HIDDEN extern struct gt_sim_arena {
    uintptr_t start;
    size_t size;
    unsigned owner;
    unsigned version;    /* changes when a region goes */
    gt_sim_region *live; /* the newest first; read it under gt_sim_lock */
} gt_sim_arena;

static inline bool gt_sim_arena_holds(uintptr_t address)
{
    return address - gt_sim_arena.start < gt_sim_arena.size;
}

/* Zeroed, and aligned to 512 bytes. Returns NULL if the arena is full. */
gt_sim_region *gt_sim_region_make(size_t size, bool is_one_of_many);
/* For the program's own storage. */
gt_sim_region *gt_sim_region_adopt(void *start, size_t size);
/* One from the arena is remembered for a long while, with its contents for a shorter one. */
void gt_sim_region_free(gt_sim_region *region);

/* The region whose bytes or gaps hold `address`, or NULL. */
gt_sim_region *gt_sim_region_near(uintptr_t address);
/* The nearest that lies within `distance`, or NULL. */
gt_sim_region *gt_sim_region_within(uintptr_t address, size_t distance);

static inline bool gt_sim_region_holds(const gt_sim_region *region, uintptr_t address, size_t size)
{
    return address - region->start < region->size && size <= region->start + region->size - address;
}

static inline size_t gt_sim_region_words(const gt_sim_region *region)
{
    return (region->size + 3) / 4;
}

/* The bits of the bytes from `at` up to `end` that lie in the word of `at`. */
static inline unsigned gt_sim_word_bytes(size_t at, size_t end)
{
    return ((end - at < 4 ? (1U << (end - at)) - 1 : 0xFU) << at % 4) & 0xF;
}

/* Loops over the words that a range of offsets touches. */
#define GT_SIM_EACH_WORD(at, bytes, offset, size)                                                  \
    for (size_t at = (offset), bytes;                                                              \
         at < (offset) + (size) && (bytes = gt_sim_word_bytes(at, (offset) + (size)));             \
         at = at / 4 * 4 + 4)

void gt_sim_region_shadow(gt_sim_region *region);
/* Drops the shadow, so that the region's bounds can change. */
void gt_sim_region_unshadow(gt_sim_region *region);
