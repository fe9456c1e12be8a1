/* Groups a run's failures, warnings and skips by cause and then by location, so that each is
 * reported once. */
#pragma once

#include "results/results.h"

/* In display order. */
typedef enum {
    GT_TROUBLE_FAILURE,
    GT_TROUBLE_FLAKY,
    GT_TROUBLE_WARNING,
    GT_TROUBLE_SKIP,
    GT_TROUBLE_CHOSEN_SKIP, /* by the test itself */
} gt_trouble_kind;

/* Cases with the same source line or, if there is none, the same message. */
typedef struct {
    const gt_cause *cause;   /* of the first */
    GT_LIST(uint32_t) cases; /* indexes into the results */
} gt_trouble_site;

typedef struct {
    gt_trouble_kind kind;
    const char *id; /* may be NULL */
    uint32_t first_case, last_case, case_count;
    GT_LIST(gt_trouble_site *) sites;
} gt_trouble;
typedef GT_LIST(gt_trouble *) gt_troubles;

/* Sorted by kind, and then largest first. Unmet optional checks are left out. */
gt_troubles gt_troubles_find(gt_arena *arena, const gt_results *results);
