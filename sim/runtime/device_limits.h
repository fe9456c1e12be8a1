/* The limits of cudaDeviceSetLimit. */
#pragma once

#include "state.h"

/* The value on the current device. */
size_t gt_sim_limit(enum cudaLimit limit);
/* Notes that the running kernel has called malloc or free. */
void gt_sim_limits_note_heap_use(void);
/* Call after each kernel. If it used the heap or printf, that buffer can no longer be resized. */
void gt_sim_limits_freeze_used(int device);
void gt_sim_limits_reset(int device);
