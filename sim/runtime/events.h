/* Events. Recording one stores a timestamp and the work before it or, during a capture, a set of
 * graph nodes. */
#pragma once

#include "vclock.h"
#include "work.h"

bool gt_sim_event_is_open(cudaEvent_t event);
/* Work that notes the time in an event. It borrows the handle at `event`. */
gt_sim_work gt_sim_event_work(const cudaEvent_t *event);
/* For the event nodes of a graph that is being launched, which come after `clock`. */
void gt_sim_event_record_node(cudaEvent_t event, const gt_sim_vclock *clock);
void gt_sim_event_wait_node(cudaEvent_t event, gt_sim_vclock *clock);
