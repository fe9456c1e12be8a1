/* Events. Recording one stores a timestamp or, during a capture, a set of graph nodes. */
#pragma once

#include "work.h"

bool gt_sim_event_is_open(cudaEvent_t event);
/* Work that records an event. It borrows the handle at `event`. */
gt_sim_work gt_sim_event_work(const cudaEvent_t *event);
