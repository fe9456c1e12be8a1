/* Groups a run's failures, warnings and skips by cause and then by location, so that each is
 * reported once. */
#pragma once

#include "results/results.h"

/* In display order. */
typedef enum {
    GT_PROBLEM_FAILURE,
    GT_PROBLEM_FLAKY,
    GT_PROBLEM_WARNING,
    GT_PROBLEM_SKIP,
    GT_PROBLEM_CHOSEN_SKIP, /* by the test itself */
} gt_problem_kind;

/* Cases with the same source line or, if there is none, the same message. */
typedef struct {
    const gt_cause *cause;   /* of the first */
    GT_LIST(uint32_t) cases; /* indexes into the results */
} gt_problem_site;

typedef struct {
    gt_problem_kind kind;
    const char *id; /* may be NULL */
    uint32_t first_case, last_case, case_count;
    GT_LIST(gt_problem_site *) sites;
} gt_problem_group;
typedef GT_LIST(gt_problem_group *) gt_problem_groups;

/* Sorted by kind, and then largest first. Unmet optional checks are left out. */
gt_problem_groups gt_problem_groups_find(gt_arena *arena, const gt_results *results);
