/* What a CUDA error number means for a test. The runtime and the driver number these alike. */
#pragma once

#include "protocol/causes.h"
#include "protocol/record_file.h"

#include <stdbool.h>
#include <stddef.h>

/* The cause id; "crash" for an error that has none of its own. */
const char *gt_cuda_status_cause(int status);
/* Whether every later call in the process fails too. */
bool gt_cuda_status_is_sticky(int status);

bool gt_device_is_simulated(void);
/* Tells the simulator, if the program runs on it, that a case begins. */
void gt_device_begin_case(void);
/* Has the simulator's checkers report what shows only at the end of a case. */
void gt_device_end_case(void);
/* Tells them the bounds of a buffer that lies between guard zones, and whether it holds data. */
void gt_device_describe_buffer(void *start, size_t size, bool is_set);
/* Waits for the device, and returns its sticky error or 0. Never starts CUDA. */
int gt_device_sticky_error(void);
