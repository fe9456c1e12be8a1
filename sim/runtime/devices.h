/* Device selection, flags, peer access and reset. */
#pragma once

#include "contexts.h"
#include "driver_types.h"

/* Whether kernels on `device` may use what cudaMalloc gave on `peer`. */
bool gt_sim_has_peer_access(int device, int peer);

/* At most one scheduling policy may be chosen. */
bool gt_sim_are_context_flags(unsigned flags);
/* Waits for the work of its device, and then destroys all that the context owns. */
void gt_sim_context_end(gt_sim_gpu_context *context);
