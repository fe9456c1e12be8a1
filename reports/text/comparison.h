/* What a comparison found, arranged for people. */
#pragma once

#include "text/console.h"

typedef struct {
    const char *name;   /* "target/case on device" */
    const char *detail; /* such as "shared-race; passed before". May be NULL */
    int64_t index;      /* among the results' cases; -1 for a case that is gone */
} gt_change_entry;

typedef struct {
    const char *title; /* such as "Newly failed" */
    gt_style style;
    size_t count;
    GT_LIST(gt_change_entry) first; /* the first few of them */
} gt_change_group;
typedef GT_LIST(gt_change_group) gt_change_groups;

/* The groups that are not empty, the most urgent first, each with at most `most` entries. */
gt_change_groups gt_comparison_group(gt_arena *arena, const gt_results *results, size_t most);
/* Such as "Compared with nightly (1a2b3c4d5e)". */
const char *gt_comparison_heading(gt_arena *arena, const gt_baseline *baseline);
