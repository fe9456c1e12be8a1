/* Submitting work to streams, and waiting for it. */
#pragma once

#include "capture.h"

/* Validates the handle. */
cudaError_t gt_sim_stream_check(cudaStream_t stream);
/* The handle must be valid. */
int gt_sim_stream_device(cudaStream_t stream);

/* Runs or captures `work` on the stream's device. */
cudaError_t gt_sim_submit(cudaStream_t stream, gt_sim_work work);
/* The same, and unless it is captured it runs alone on the devices in a bit mask. */
cudaError_t gt_sim_submit_alone(cudaStream_t stream, gt_sim_work work, unsigned devices);

/* For calls that block until the work of a valid stream, or of the devices in a bit mask, has
 * finished. They return a kernel's fault. In a kernel or a capture they do not wait. */
cudaError_t gt_sim_stream_await(cudaStream_t stream);
cudaError_t gt_sim_devices_await(unsigned devices);

/* Work that calls a host function. It borrows `params`. */
gt_sim_work gt_sim_host_work(const struct cudaHostNodeParams *params);
