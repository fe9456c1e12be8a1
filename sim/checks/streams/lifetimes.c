#include "lifetimes.h"

#include "core/report.h"
#include "gputest/check_calls.h"
#include "origins.h"
#include "report.h"

#include <search.h>
#include <unwind.h>

/* A call in progress. No two have the same pair at one time. */
typedef struct {
    uintptr_t top, return_address;
} frame;

struct gt_sim_lifetime {
    uintptr_t start;
    size_t size; /* 1, except in a key */
    atomic_bool has_ended;
    const gt_sim_origin *freed;
    frame owner; /* zeros unless it is on a stack */
    struct gt_sim_lifetime *next_on_stack;
};

/* All under gt_sim_lock. Those on a stack are listed by its thread, and the rest are in the tree.
 */
static void *tree;
static _Thread_local gt_sim_lifetime *on_stack;
static _Atomic uintptr_t lowest = UINTPTR_MAX, highest; /* of those that were ever in the tree */
static _Thread_local bool is_in_tree;                   /* which frees its own nodes */

static int compare(const void *left, const void *right)
{
    const gt_sim_lifetime *a = left, *b = right;
    return a->start + a->size <= b->start ? -1 : b->start + b->size <= a->start;
}

typedef struct {
    uintptr_t address;
    bool is_above_innermost;
    frame found;
} frame_search;

/* The unwinder gives each function's stack pointer, which is the top of the frame that it called,
 * and the address to which that returns. */
static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *data)
{
    frame_search *search = data;
    uintptr_t top = _Unwind_GetCFA(context);
    if (top <= search->address) {
        search->is_above_innermost = true;
        return _URC_NO_REASON;
    }
    if (search->is_above_innermost)
        search->found = (frame){top, _Unwind_GetIP(context)};
    return _URC_END_OF_STACK;
}

/* The frame of the calling thread that holds `address`, or zeros. */
static frame frame_at(uintptr_t address)
{
    frame_search search = {.address = address};
    _Unwind_Backtrace(visit_frame, &search);
    return search.found;
}

static bool is_same_frame(frame a, frame b)
{
    return a.top == b.top && a.return_address == b.return_address;
}

static gt_sim_lifetime *keep_on_stack(gt_sim_lifetime key)
{
    for (gt_sim_lifetime *known = on_stack; known; known = known->next_on_stack) {
        if (known->start == key.start && is_same_frame(known->owner, key.owner))
            return known;
    }
    key.next_on_stack = on_stack;
    return on_stack = gt_sim_duplicate(&key, sizeof key);
}

static gt_sim_lifetime *keep_in_tree(gt_sim_lifetime key)
{
    gt_sim_lifetime **found = tfind(&key, &tree, compare);
    if (!found)
        found = tsearch(gt_sim_duplicate(&key, sizeof key), &tree, compare);
    if (!found)
        gt_sim_fatal("out of memory");
    lowest = key.start < lowest ? key.start : lowest;
    highest = key.start > highest ? key.start : highest;
    return *found;
}

const gt_sim_lifetime *gt_sim_lifetime_keep(const void *address)
{
    gt_sim_lifetime key = {(uintptr_t)address, 1, .owner = frame_at((uintptr_t)address)};
    gt_sim_lock();
    const gt_sim_lifetime *kept = key.owner.top ? keep_on_stack(key) : keep_in_tree(key);
    gt_sim_unlock();
    return kept;
}

void gt_sim_lifetimes_end(const void *start, size_t size)
{
    gt_sim_lifetime key = {(uintptr_t)start, .size = size};
    if (key.start > highest || key.start + size <= lowest || is_in_tree)
        return;
    gt_sim_lock();
    is_in_tree = true;
    for (gt_sim_lifetime **found; (found = tfind(&key, &tree, compare));) {
        gt_sim_lifetime *ended = *found;
        tdelete(ended, &tree, compare);
        ended->has_ended = true;
        ended->freed = gt_sim_origin_take();
    }
    is_in_tree = false;
    gt_sim_unlock();
}

void gt_sim_lifetimes_check_stack(void)
{
    for (gt_sim_lifetime **link = &on_stack; *link;) {
        gt_sim_lifetime *kept = *link;
        if (is_same_frame(frame_at(kept->start), kept->owner)) {
            link = &kept->next_on_stack;
        } else {
            kept->has_ended = true;
            *link = kept->next_on_stack;
        }
    }
}

void gt_sim_check_scope_end(const void *start, size_t size)
{
    for (gt_sim_lifetime **link = &on_stack; *link;) {
        gt_sim_lifetime *kept = *link;
        if (kept->start - (uintptr_t)start >= size) {
            link = &kept->next_on_stack;
        } else {
            kept->has_ended = true;
            *link = kept->next_on_stack;
        }
    }
}

void gt_sim_lifetime_check(const gt_sim_lifetime *lifetime, const gt_sim_op *op, bool is_write)
{
    if (lifetime && lifetime->has_ended)
        gt_sim_report_dead_memory(op, is_write, lifetime->freed, lifetime->owner.top != 0);
}
