/* Checks launches as a GPU does, and turns them into work. */
#pragma once

#include "work.h"

/* The second half of `kernel<<<...>>>(...)`, after gt_sim_configure. A failure becomes the thread's
 * last error. `inside` is an address in the kernel's host stub. */
void gt_sim_launch_configured(const gt_sim_kernel *kernel, const void *parameters, void *inside);
/* The same for a kernel of a registered module, with a pointer to each argument. It returns an
 * error only if there is no such kernel or no configuration. */
cudaError_t gt_sim_launch_stub(const void *stub, void **arguments);

/* Takes back what gt_sim_configure was last given. */
cudaError_t gt_sim_take_configuration(dim3 *blocks, dim3 *threads, size_t *shared,
                                      cudaStream_t *stream);

/* On success the caller owns `work`. */
cudaError_t gt_sim_launch_prepare(const struct cudaKernelNodeParams *params, gt_sim_work *work);
