/* Device selection, flags, peer access and reset. */
#pragma once

#include <stdbool.h>

/* Whether kernels on `device` may use what cudaMalloc gave on `peer`. */
bool gt_sim_has_peer_access(int device, int peer);
