/* The regular expressions of a target's `output` (PCRE2), searched for in bytes. '^' and '$' match
 * at each line. */
#pragma once

#include "config/model.h"

typedef struct gt_pattern gt_pattern;

/* Returns NULL and fills `err` if the expression is invalid. */
gt_pattern *gt_pattern_open(gt_word expression, gt_error *err);
void gt_pattern_close(gt_pattern *pattern);

typedef enum { GT_PATTERN_ABSENT, GT_PATTERN_FOUND, GT_PATTERN_GAVE_UP } gt_pattern_result;
/* If it is found, `*offset` gets where. */
gt_pattern_result gt_pattern_find(gt_pattern *pattern, const char *bytes, size_t length,
                                  size_t *offset);
