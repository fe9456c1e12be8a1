/* Which units and cases the command line asks for. */
#pragma once

#include "plan/history.h"

typedef struct {
    gt_strings names;   /* "target" or "target/case", with '*' */
    gt_strings devices; /* "cpu", "sim", "cuda", "cuda:N", "hidden" */
    gt_strings tags;
    bool failed;
} gt_selection;

/* Some of a unit's cases. A case must pass both tests. */
typedef struct gt_case_filter {
    const char *target;
    gt_strings patterns;                /* for "target/case"; empty for any */
    gt_strings failures;                /* of --failed; empty for any */
    gt_map names;                       /* the same, to look up */
    const struct gt_case_filter *wider; /* with the patterns alone; NULL if there are none */
} gt_case_filter;

typedef struct {
    const gt_unit *unit;
    const gt_case_filter *filter; /* NULL for all its cases */
} gt_choice;
typedef GT_LIST(gt_choice) gt_choices;

/* Fails if a name or a tag can match nothing. */
bool gt_selection_apply(gt_arena *arena, const gt_selection *selection, const gt_history *history,
                        gt_units units, gt_choices *chosen, gt_error *err);
/* Checks the names after the run, since frameworks list their cases only then. Fails if a name
 * matched none of `cases`, unless a target that it could match never listed its cases. */
bool gt_selection_confirm(gt_arena *arena, const gt_selection *selection, gt_cases cases,
                          gt_error *err);

/* The selection's names that give the target of a `chosen` unit explicitly. */
gt_strings gt_selection_names_among(gt_arena *arena, const gt_selection *selection,
                                    gt_choices chosen);

/* `filter` may be NULL. */
bool gt_case_filter_accepts(const gt_case_filter *filter, const char *name);
/* Whether the names ask for nothing but compiler checks. */
bool gt_selection_is_only_checks(const gt_selection *selection);
/* Whether `name` is "cpu", "sim", "hidden", "cuda" or "cuda:N". `*gpu` gets N, or -1. */
bool gt_selection_parse_device(const char *name, gt_device_kind *kind, int *gpu);
