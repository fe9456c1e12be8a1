/* Checks launches as a GPU does, and turns them into work. */
#pragma once

#include "work.h"

/* On success the caller owns `work`. */
cudaError_t gt_sim_launch_prepare(const struct cudaKernelNodeParams *params, gt_sim_work *work);
