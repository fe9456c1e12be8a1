/* Which pieces of work have used which bytes of an allocation. A use is dropped once a later one
 * that is ordered after it has taken its place, so the size depends on the work in flight. */
#pragma once

#include "checks/events.h"
#include "runtime/task.h"
#include "runtime/work_observer.h"

/* A task, as far as findings need it after it has run. Its uses share it. */
typedef struct gt_sim_op {
    size_t references;
    gt_sim_epoch epoch;
    gt_sim_work_kind kind;
    const char *name; /* of a kernel or a library call */
    const gt_sim_origin *origin, *graph_launch;
    gt_sim_stream_label stream;
    bool releases;          /* a kernel that ran a fence or a release */
    bool signals_too_early; /* it sets a flag for the host with no fence after its stores there */
    bool raced_with_host;   /* which has been reported */
} gt_sim_op;

/* With one reference. */
gt_sim_op *gt_sim_op_open(const gt_sim_task *task);
/* Both take NULL. */
gt_sim_op *gt_sim_op_retain(gt_sim_op *op);
void gt_sim_op_release(gt_sim_op *op);

typedef enum {
    GT_SIM_READS,
    GT_SIM_WRITES,
    GT_SIM_POLLS,   /* a volatile or atomic load */
    GT_SIM_SIGNALS, /* a volatile or atomic store */
    GT_SIM_UPDATES, /* an atomic read-modify-write */
} gt_sim_use_kind;

static inline bool gt_sim_use_changes(gt_sim_use_kind kind)
{
    return kind != GT_SIM_READS && kind != GT_SIM_POLLS;
}

static inline bool gt_sim_use_is_atomic(gt_sim_use_kind kind)
{
    return kind >= GT_SIM_POLLS;
}

/* Bytes of one page. */
typedef struct {
    uint16_t first, end;
    uint8_t kind;
    uint64_t *bits; /* one for each byte of the page; NULL for all from `first` to `end` */
    gt_sim_op *op;
    const gt_sim_site *site; /* in a kernel, one of the instructions; else NULL */
    const gt_sim_call_stack *stack;
} gt_sim_byte_use;

/* Sets `first`, `end` and `bits` to those of `bits` that lie between the first two. It then points
 * to `bits`, or is NULL if there is no gap. Returns false if there are none. */
bool gt_sim_byte_use_fit(gt_sim_byte_use *use, uint64_t *bits);
/* The lowest byte that both have, or GT_SIM_PAGE. */
unsigned gt_sim_byte_use_overlap(const gt_sim_byte_use *a, const gt_sim_byte_use *b);

typedef struct {
    gt_sim_byte_use *uses;
    uint32_t count, capacity;
} gt_sim_page_history;

/* Pages are counted from the one that holds the allocation's start. Set `page_count` alone. */
typedef struct {
    size_t page_count;
    gt_sim_page_history **groups;
} gt_sim_history;

/* NULL if nothing has used the page. */
const gt_sim_page_history *gt_sim_history_page(const gt_sim_history *history, size_t page);

typedef void gt_sim_overlap_handler(const gt_sim_byte_use *earlier, const gt_sim_byte_use *use,
                                    size_t page, unsigned byte);

/* Records a copy of `use`, whose work comes after `after`. Calls `unordered` for each other use of
 * its bytes that is not before it, unless neither changes them. */
void gt_sim_history_add(gt_sim_history *history, size_t page, const gt_sim_byte_use *use,
                        const gt_sim_vclock *after, gt_sim_overlap_handler *unordered);
/* Forgets all, after showing each use to `visit` unless that is NULL. */
void gt_sim_history_clear(gt_sim_history *history,
                          void (*visit)(const gt_sim_byte_use *use, size_t page));
