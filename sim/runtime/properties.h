/* What the simulated GPU says about itself. */
#pragma once

#include "state.h"

/* The most shared memory that a kernel may ask for, which depends on the architecture. */
size_t gt_sim_max_shared(void);
/* How many such blocks a multiprocessor holds at once. */
int gt_sim_occupancy(unsigned threads, size_t shared);
