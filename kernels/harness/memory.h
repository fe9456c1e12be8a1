/* Allocates, copies and frees a case's buffers.
 *
 * On a GPU, cudaMalloc and cudaMemcpy take longer than a small kernel. So small buffers share one
 * allocation, which is reused between cases, and need one copy in each direction. */
#pragma once

#include "harness/case.h"

/* Sends what gt_harness_place has not sent yet. */
void gt_harness_memory_upload(gt_harness_case *current);
/* Fills each buffer's `after`. */
void gt_harness_memory_download(gt_harness_case *current);
/* Frees the case's buffers. */
void gt_harness_memory_release(gt_harness_case *current);
/* Frees the shared allocation. */
void gt_harness_memory_close(gt_harness_case *current);
