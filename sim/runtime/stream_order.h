/* CUDA's rules for which work comes after which: within a stream, around the legacy default stream
 * and peer copies, and through events. Each function takes gt_sim_lock itself. */
#pragma once

#include "queue.h"

/* A stream's place in that order. */
typedef struct {
    gt_sim_stream_label label;
    gt_sim_vclock clock;
    gt_sim_timeline *timeline; /* NULL until it has work */
    uint64_t version;          /* of its device's implicit dependencies, when it last took them */
} gt_sim_stream_order;

gt_sim_stream_order *gt_sim_stream_order_legacy(int device);
/* For any other type of stream, on the current device. */
void gt_sim_stream_order_open(gt_sim_stream_order *stream, gt_sim_stream_type type);
/* Its work stays in flight. */
void gt_sim_stream_order_close(gt_sim_stream_order *stream);

/* Whether the program has used any stream but the legacy ones. */
bool gt_sim_stream_order_has_streams(void);

void gt_sim_stream_order_submit(gt_sim_stream_order *stream, const gt_sim_work *work);
/* Submits a node of a graph that was launched into `stream`. It comes after `*clock` alone, and is
 * added to that. */
void gt_sim_stream_order_submit_node(const gt_sim_stream_order *stream, const gt_sim_origin *launch,
                                     gt_sim_vclock *clock, const gt_sim_work *work);

/* As cudaEventRecord and cudaStreamWaitEvent. */
void gt_sim_stream_order_record(gt_sim_stream_order *stream, gt_sim_vclock *event);
void gt_sim_stream_order_wait(gt_sim_stream_order *stream, const gt_sim_vclock *event);

/* Submits work that comes after all earlier work of the devices in a bit mask, and before all of
 * their later work. */
void gt_sim_stream_order_submit_alone(gt_sim_stream_order *stream, const gt_sim_work *work,
                                      unsigned alone_on);

/* What a wait for a stream, or for the devices in a bit mask, covers. The caller clears it. */
gt_sim_vclock gt_sim_stream_order_pending(gt_sim_stream_order *stream);
gt_sim_vclock gt_sim_devices_pending(unsigned mask);

#define GT_SIM_ALL_DEVICES (~0U)
