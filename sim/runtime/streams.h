/* Streams. Work runs as it is submitted, which is one of the orders that a GPU may choose; so a
 * stream has a state of its own only while it is being captured into a graph. */
#pragma once

#include "graph.h"

/* Whether `stream` may be used. */
cudaError_t gt_sim_stream_check(cudaStream_t stream);
bool gt_sim_stream_is_capturing(cudaStream_t stream);

/* Runs or captures `work` on the stream's device. */
cudaError_t gt_sim_submit(cudaStream_t stream, gt_sim_work work);
/* Captures a node that the caller may fill in further. The stream must be capturing. */
cudaError_t gt_sim_capture(cudaStream_t stream, enum cudaGraphNodeType type, gt_sim_work work,
                           cudaGraphNode_t *node);
/* For calls that may not be made during a capture: fails, and spoils it, if this thread has begun
 * one. */
cudaError_t gt_sim_capture_forbid(void);

/* A point in a capture, as an event holds it. `capture` is 0 outside any. */
typedef struct {
    unsigned long long capture;
    gt_sim_nodes after;
} gt_sim_capture_point;

/* Replaces `point` with the stream's. */
void gt_sim_capture_mark(cudaStream_t stream, gt_sim_capture_point *point);
/* Makes the stream's later work follow `point`, which may bring the stream into that capture. */
cudaError_t gt_sim_capture_join(cudaStream_t stream, const gt_sim_capture_point *point);

/* Work that calls a host function. It borrows `params`. */
gt_sim_work gt_sim_host_work(const struct cudaHostNodeParams *params);
