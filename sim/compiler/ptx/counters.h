/* Line coverage: puts counters into unoptimised IR, so that the counts are exact however far the
 * code is optimised afterwards. */
#pragma once

#include "sources.h"

typedef GT_LIST(uint32_t) gt_numbers;

typedef struct {
    const char *path;
    uint32_t number;
    gt_numbers counters; /* the line's count is their sum */
} gt_counted_line;

typedef struct {
    const char *name;
    GT_LIST(gt_counted_line) lines; /* the first is that of its name, and counts the calls */
} gt_counted_function;

typedef struct {
    uint32_t counter, factor;
} gt_count_term;
typedef GT_LIST(gt_count_term) gt_count_sum;

/* The counters of one side of a file. */
typedef struct {
    GT_LIST(gt_counted_function) functions;
    GT_LIST(gt_count_sum) counters; /* each as a sum of those that are kept at run time */
    uint32_t kept;
} gt_counters;

/* Host code adds to the array @gt.counters, which the caller defines. */
gt_counters gt_counters_add_to_host(gt_ir *ir, gt_sources *sources);

/* Device code gets gt.count marks. After optimisation, merge them to one in each basic block. */
gt_counters gt_counters_add_to_device(gt_ir *ir, gt_sources *sources);
void gt_counters_merge(gt_ir *optimized, gt_counters *counters);
