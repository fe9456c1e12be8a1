/* Sorts a run's troubles so that each is told once: by cause, and within that by where it arose. */
#pragma once

#include "results/results.h"

/* In the order in which they are told. */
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

/* By kind, and then those with most cases first. An optional check that is unmet is no trouble. */
gt_troubles gt_troubles_find(gt_arena *arena, const gt_results *results);
