/* Finds a pattern in the indices of the elements that are at fault. */
#pragma once

#include "harness/message.h"

#include <stdbool.h>
#include <stddef.h>

/* A zeroed pattern is empty. */
typedef struct {
    size_t count, first, last;
    size_t runs, run_start;    /* of neighbouring indices; where the latest began */
    size_t run_length, period; /* of the first run, and from its start to the next one's */
    bool is_irregular;
} gt_harness_pattern;

/* Indices must come in order. One that comes again is counted once. */
void gt_harness_pattern_add(gt_harness_pattern *pattern, size_t index);
/* Adds " (only the last 7 elements)" or the like; nothing if there is no pattern. */
void gt_harness_pattern_describe(const gt_harness_pattern *pattern, size_t total,
                                 gt_harness_message *message);
