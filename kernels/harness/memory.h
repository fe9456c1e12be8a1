/* The life of a case's buffers, on the host and on the device.
 *
 * On a GPU, allocating and copying cost more than a small kernel does. So small buffers share one
 * allocation that outlasts the case, and cross in one copy each way. */
#pragma once

#include "harness/case.h"

/* Sends what gt_harness_place has not sent yet. */
void gt_harness_memory_upload(gt_harness_case *current);
/* Fills each buffer's `after`. */
void gt_harness_memory_download(gt_harness_case *current);
/* Ends the life of the case's buffers. */
void gt_harness_memory_release(gt_harness_case *current);
/* Frees what outlasts the cases. */
void gt_harness_memory_close(gt_harness_case *current);
