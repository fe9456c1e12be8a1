/* A task is a piece of work that has been submitted, and so has a place in the order of all work.
 */
#pragma once

#include "vclock.h"
#include "work.h"

typedef enum {
    GT_SIM_LEGACY_STREAM,
    GT_SIM_PER_THREAD_STREAM,
    GT_SIM_BLOCKING_STREAM,
    GT_SIM_NON_BLOCKING_STREAM,
} gt_sim_stream_type;

/* What a finding says of a stream. It stays good after the stream is destroyed. */
typedef struct {
    gt_sim_stream_type type;
    int device;
    unsigned number;              /* among the created streams, or the per-thread ones; from 1 */
    const gt_sim_origin *created; /* may be NULL */
} gt_sim_stream_label;

static inline bool gt_sim_is_same_stream(gt_sim_stream_label a, gt_sim_stream_label b)
{
    return a.type == b.type && a.device == b.device && a.number == b.number;
}

typedef struct {
    gt_sim_work work;
    gt_sim_stream_label stream;
    const gt_sim_origin *graph_launch; /* NULL unless it is a node of a graph */
    gt_sim_vclock after;               /* all that happens before it */
    gt_sim_epoch epoch;
    bool has_stalled; /* it kept waiting for something, so the host went on without it */
} gt_sim_task;

/* What the runtime tells the checker of streams. No lock is held, unless a slot says so. */
typedef struct {
    /* Both on the thread that runs it. `end` returns true if the host may have seen it end. */
    void (*begin)(const gt_sim_task *task);
    bool (*end)(const gt_sim_task *task);
    /* The calling thread is about to wait for work. */
    void (*awaiting)(void);
    /* The host has learnt that some work has finished. gt_sim_lock is held. */
    void (*awaited)(void);
    bool finds_races; /* and so wants work to seem slow: see host_view.h */
} gt_sim_task_observer;

/* NULL unless streams are checked. It is set before main() starts. */
extern const gt_sim_task_observer *gt_sim_task_checks;
