/* The object behind a cudaStream_t, shared by streams.c and capture.c. */
#pragma once

#include "graph.h"
#include "handles.h"
#include "stream_order.h"

struct CUstream_st {
    unsigned long long id;
    int device, priority;
    unsigned flags;
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy;
    struct gt_sim_capture *capture; /* NULL unless it is capturing */
    gt_sim_nodes after;             /* the dependencies of the next captured node */
    cudaStream_t next_in_capture;
    gt_sim_stream_order *order; /* of a created stream */
};

extern gt_sim_handle_kind gt_sim_stream_kind;

/* Maps the handles of the default streams to objects on the current device. Returns NULL for an
 * invalid handle. */
cudaStream_t gt_sim_stream_resolve(cudaStream_t stream);
/* Takes a resolved stream. */
bool gt_sim_stream_is_legacy(cudaStream_t stream);
/* Takes a valid handle, resolved or not. */
gt_sim_stream_order *gt_sim_stream_order_of(cudaStream_t stream);
/* Makes stream 0 this thread's own default stream or the legacy one. Returns what it was. */
bool gt_sim_default_stream_swap(bool is_per_thread);

/* GT_SIM_ENTER, which also validates `stream` and replaces it with the resolved stream. */
#define GT_SIM_ENTER_STREAM(stream, arguments_are_valid)                                           \
    do {                                                                                           \
        GT_SIM_ENTER(arguments_are_valid);                                                         \
        GT_SIM_EXPECT(gt_sim_stream_resolve(stream), cudaErrorInvalidResourceHandle,               \
                      "its stream was never created, or has been destroyed");                      \
        (stream) = gt_sim_stream_resolve(stream);                                                  \
    } while (0)
