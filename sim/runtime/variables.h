/* __device__ and __constant__ variables. Each has one address, so the values that the other
 * devices hold are saved elsewhere. */
#pragma once

#include "state.h"

/* The caller of these holds the work lock. */

/* Swaps in a device's values. */
void gt_sim_variables_activate(int device);
/* Restores a device's initial values. */
void gt_sim_variables_reset(int device);
