/* The engine as the runtime sees it: handles of kernels, which are decoded when first needed. */
#pragma once

#include "runtime/engine.h"
#include "syntax/tree.h"

const gt_sim_kernel *gt_ptx_kernel_open(gt_ptx_function *function);
/* Its mangled name. NULL if it is another engine's. */
const char *gt_ptx_kernel_symbol(const gt_sim_kernel *kernel);
/* Decodes it. Returns false and fills `error` if it is malformed. */
bool gt_ptx_kernel_check(const gt_sim_kernel *kernel, gt_ptx_error *error);

/* A kernel whose launch is sim-unsupported. It keeps `name` and `why`. */
const gt_sim_kernel *gt_ptx_kernel_refused(const char *name, const char *why);
