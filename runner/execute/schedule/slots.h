/* Starts tasks as slots and GPUs come free. Tasks that need a GPU wait in queues of their own, so
 * they never hold up the others. A zeroed gt_slots with `free` set is ready. */
#pragma once

#include "machine/gpus.h"

typedef struct gt_task {
    struct gt_task *next;
    /* Called with a slot, and with its GPUs in `held`. It may release them at once. */
    void (*start)(struct gt_task *task);

    uint64_t choices; /* the GPUs of which it needs one; 0 for none */
    uint64_t peers;   /* those of which it needs `extra` more */
    int extra;
    bool shares; /* it can use a GPU together with others that share */

    int gpu; /* the one of `choices` that it got */
    uint64_t held;
} gt_task;

typedef struct {
    gt_task *first, *last;
} gt_queue;

typedef struct {
    int free;
    gt_queue queues[GT_MAX_GPUS + 2]; /* for each GPU, for a choice of GPUs, for none */
    uint64_t exclusive;
    int users[GT_MAX_GPUS];
    bool dispatching;
} gt_slots;

/* Tasks of one queue start in the order given; an urgent one goes to the front. */
void gt_slots_submit(gt_slots *slots, gt_task *task, bool urgent);
void gt_slots_dispatch(gt_slots *slots);
/* Takes back what a started task holds, and dispatches. */
void gt_slots_release(gt_slots *slots, gt_task *task);
