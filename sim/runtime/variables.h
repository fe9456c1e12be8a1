/* __device__ and __constant__ variables. Each has one address, so the values that the other
 * devices hold are kept aside. */
#pragma once

#include "state.h"

/* The caller of these holds the work lock. */

/* Puts a device's values in place. */
void gt_sim_variables_activate(int device);
/* Gives a device the initial values again. */
void gt_sim_variables_reset(int device);
