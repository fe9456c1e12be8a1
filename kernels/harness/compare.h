/* Judges a buffer after the launch. */
#pragma once

#include "harness/buffer.h"
#include "harness/message.h"

/* Root causes first. */
typedef enum {
    GT_HARNESS_OVERRUN,
    GT_HARNESS_INPUT_MODIFIED,
    GT_HARNESS_UNWRITTEN,
    GT_HARNESS_MISMATCH,
    GT_HARNESS_CORRECT,
} gt_harness_fault;

typedef struct {
    gt_harness_fault fault;
    double largest_error, largest_ulps; /* among the numbers that agree */
    bool has_compared;                  /* at least one real number, not a NaN or "no write" */
    gt_harness_message message;
} gt_harness_verdict;

void gt_harness_compare(const gt_harness_buffer *buffer, gt_harness_verdict *verdict);
/* The same, whatever its guard zones hold. */
void gt_harness_compare_elements(const gt_harness_buffer *buffer, gt_harness_verdict *verdict);
/* The cause id of a fault. */
const char *gt_harness_fault_cause(gt_harness_fault fault);
