/* Streams. Work runs as it is submitted, which is one of the orders that a GPU may choose; so a
 * stream has a state of its own only while it is being captured into a graph. */
#pragma once

#include "capture.h"

/* Validates the handle. */
cudaError_t gt_sim_stream_check(cudaStream_t stream);
/* The handle must be valid. */
int gt_sim_stream_device(cudaStream_t stream);

/* Runs or captures `work` on the stream's device. */
cudaError_t gt_sim_submit(cudaStream_t stream, gt_sim_work work);

/* Work that calls a host function. It borrows `params`. */
gt_sim_work gt_sim_host_work(const struct cudaHostNodeParams *params);
