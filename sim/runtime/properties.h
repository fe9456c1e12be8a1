/* Device properties and occupancy. */
#pragma once

#include "state.h"

/* Takes a valid device, and does not initialize the simulator. */
cudaDeviceProp gt_sim_properties(int device);
/* The most shared memory that a kernel may ask for, which depends on the architecture. */
size_t gt_sim_max_shared(void);
/* The maximum number of active blocks per multiprocessor. */
int gt_sim_occupancy(unsigned threads, size_t shared);
