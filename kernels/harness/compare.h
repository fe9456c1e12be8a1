/* Judges a buffer after the launch. */
#pragma once

#include "kernels/harness/gputest_harness.h"

/* Bytes of poison on each side of a buffer. A multiple of cudaMalloc's alignment. */
enum { GT_HARNESS_GUARD = 1024 };

/* The deepest first. */
typedef enum {
    GT_HARNESS_OVERRUN,
    GT_HARNESS_INPUT_MODIFIED,
    GT_HARNESS_UNWRITTEN,
    GT_HARNESS_MISMATCH,
    GT_HARNESS_CORRECT,
} gt_harness_fault;

typedef struct {
    gt_harness_fault fault;
    char message[640];
} gt_harness_verdict;

/* Poisons `before`, and the guards on each side of it. For floats the poison is a signalling NaN,
 * which any arithmetic changes: an element that still holds it was never written. */
void gt_harness_poison(const gt_harness_buffer *buffer);

/* `before` and `after` must both have their guards. */
gt_harness_verdict gt_harness_compare(const gt_harness_buffer *buffer,
                                      gt_harness_tolerance tolerance);
/* The cause id of a fault. */
const char *gt_harness_fault_cause(gt_harness_fault fault);
