/* A buffer's copies on the host, its poison and its guard zones. */
#pragma once

#include "harness/number.h"

/* Bytes of poison on each side of a buffer. A multiple of cudaMalloc's alignment. */
enum { GT_HARNESS_GUARD = 1024 };

struct gt_harness_buffer {
    gt_harness_buffer_spec spec;
    size_t count;
    unsigned ordinal; /* among the buffers of its case */
    bool is_filled;

    /* Each has a guard zone on both sides. */
    char *before;    /* as it was before the launch */
    char *after;     /* as the launch left it */
    char *reference; /* allocated when the reference view is first used */
    char *device;
    bool is_in_slab;   /* `device` and `after` are parts of larger blocks */
    bool is_unguarded; /* `device` has no guard zones, since compute-sanitizer watches its bounds */
    bool is_uninitialized; /* not poisoned either, so its output cannot be judged */

    gt_harness_cell *expected; /* for each lane of each element; NULL if it must not change */
    /* Evaluates an element again, with each SUM off by the largest error that `roundoff` allows.
     * May be NULL. */
    void (*perturb)(const gt_harness_buffer *buffer, size_t index, double roundoff,
                    gt_harness_cell *lanes);
    gt_harness_rule *rule;
    const void *closure;

    gt_harness_case *owner;
    gt_harness_buffer *next;
};

/* The expected value of a float that must keep its poison: a signalling NaN, so that it does not
 * survive arithmetic. */
#define GT_HARNESS_UNTOUCHED UINT64_C(0x7ff4c0ffee15dead)

static inline size_t gt_harness_bytes(const gt_harness_buffer *buffer)
{
    return buffer->count * buffer->spec.layout->size;
}

static inline size_t gt_harness_guarded_bytes(const gt_harness_buffer *buffer)
{
    return gt_harness_bytes(buffer) + 2 * GT_HARNESS_GUARD;
}

static inline gt_harness_format gt_harness_lane_format(const gt_harness_buffer *buffer, int lane)
{
    return buffer->spec.layout->lanes[lane].format;
}

/* Where a lane of an element is, in any of the copies. */
static inline size_t gt_harness_lane_offset(const gt_harness_buffer *buffer, size_t index, int lane)
{
    return index * buffer->spec.layout->size + buffer->spec.layout->lanes[lane].offset;
}

/* Poisons `before` and its guard zones. A float's poison is a signalling NaN, which any arithmetic
 * changes. Each buffer has its own, so that a copy from one guard zone to another shows too. */
void gt_harness_poison(const gt_harness_buffer *buffer);

/* An integer's correct result can equal the poison. For each integer lane of the element where
 * `lanes` does, this picks another poison. Returns whether it changed any. */
bool gt_harness_avoid_poison(const gt_harness_buffer *buffer, size_t index,
                             const gt_harness_cell *lanes);

/* Whether a lane of `copy` is as it was before the launch. */
bool gt_harness_is_unchanged(const gt_harness_buffer *buffer, const char *copy, size_t index,
                             int lane);
/* Whether `copy` was written outside its bounds. `*index` gets the nearest such element. */
bool gt_harness_find_overrun(const gt_harness_buffer *buffer, const char *copy, ptrdiff_t *index);
