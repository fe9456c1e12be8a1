/* Validates the arguments of memcpy and memset calls, and builds their work. */
#pragma once

#include "work.h"

cudaError_t gt_sim_copy_1d(void *to, const void *from, size_t size, enum cudaMemcpyKind kind,
                           gt_sim_work *work);
cudaError_t gt_sim_copy_3d(const struct cudaMemcpy3DParms *params, gt_sim_work *work);
cudaError_t gt_sim_fill_2d(const struct cudaMemsetParams *params, gt_sim_work *work);
