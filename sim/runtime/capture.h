/* Stream capture: recording a stream's work into a graph, and the calls that a capture forbids.
 * A call that breaks a rule fails and invalidates the captures that it conflicts with. */
#pragma once

#include "graph.h"

bool gt_sim_stream_is_capturing(cudaStream_t stream);
/* Adds a node, which the caller may fill in further. The stream must be capturing. */
cudaError_t gt_sim_capture(cudaStream_t stream, enum cudaGraphNodeType type, gt_sim_work work,
                           cudaGraphNode_t *node);
/* The graph that a capturing stream records into. */
cudaGraph_t gt_sim_capture_graph(cudaStream_t stream);

/* For the calls that CUDA names "potentially unsafe", such as cudaMalloc. Capture modes decide. */
cudaError_t gt_sim_capture_check_unsafe_call(void);
/* For cudaDeviceSynchronize, which conflicts with any capture on the current device. */
cudaError_t gt_sim_capture_check_device(void);
/* For work that is about to run on `stream`, which must not be capturing. The legacy stream would
 * also wait for the blocking streams, so none of those may be. */
cudaError_t gt_sim_capture_check_stream(cudaStream_t stream);

/* What an event recorded during a capture stands for. `capture` is 0 outside a capture. */
typedef struct {
    unsigned long long capture;
    gt_sim_nodes after;
} gt_sim_capture_point;

/* Sets `point` to the current dependencies of a capturing stream. */
cudaError_t gt_sim_capture_mark(cudaStream_t stream, gt_sim_capture_point *point);
/* Makes the stream's later work depend on `point`, which may bring the stream into that capture. */
cudaError_t gt_sim_capture_join(cudaStream_t stream, const gt_sim_capture_point *point);
/* For the host's wait on an event, which must not have been recorded in a capture. */
cudaError_t gt_sim_capture_check_point(const gt_sim_capture_point *point);

/* Takes a stream that is being destroyed out of its capture, which ends if it began there. */
void gt_sim_capture_remove_stream(cudaStream_t stream);
/* Discards the captures that involve a device. */
void gt_sim_captures_reset(int device);
