/* What happens during a run, for reports that show it as it goes. */
#pragma once

#include "results/results.h"

typedef enum {
    GT_EVENT_WORKING,  /* `text` is a transient status line */
    GT_EVENT_NOTICE,   /* `text` is a message that stays on screen */
    GT_EVENT_CHECKED,  /* the checks are done: `cases` */
    GT_EVENT_BUILDING, /* step `done` of `total` has started or ended: `text` */
    GT_EVENT_STARTED,  /* target `text` has started on `device`; `done` of `total` have ended */
    GT_EVENT_FINISHED, /* it has ended with `cases`, and `done` counts it */
} gt_event_kind;

/* Borrowed: a listener copies what it keeps. */
typedef struct {
    gt_event_kind kind;
    const char *text, *device;
    size_t done, total;
    gt_cases cases;
} gt_event;

typedef struct {
    void (*on_event)(void *context, const gt_event *event); /* may be NULL */
    void *context;
} gt_listener;

static inline void gt_emit(gt_listener listener, gt_event event)
{
    if (listener.on_event)
        listener.on_event(listener.context, &event);
}
