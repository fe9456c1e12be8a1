/* Asks Make what it would do, and finds the variables that choose between CPU and CUDA code.
 * Private to init/. */
#pragma once

#include "init/draft.h"
#include "init/dry_run.h"

/* A makefile, as one device builds it. */
typedef struct {
    gt_draft *draft;
    gt_device_kind kind;
    const char *dir;     /* from the root */
    const char *place;   /* the same in the copy, absolute */
    const char *file;    /* in that folder; NULL for the one that Make finds itself */
    gt_strings settings; /* NAME=value */
    const char *nvcc;    /* a path that must be replaced in the text of `file`, or NULL */

    /* From Make's database: */
    gt_strings goals;      /* the targets that have a rule */
    gt_strings link_goals; /* those of them that are made from sources or objects */
    gt_strings variables;  /* "NAME = value" */
    gt_strings files;      /* the makefiles that it and the Makes below it read, absolute */
    const char *default_goal;
    gt_strings made_dirs; /* by that goal */
} gt_make_build;

/* `problem`, which may be NULL, gets the reason if Make failed. What it would do until then is
 * still returned. */
gt_dry_run gt_make_dry_run(const gt_make_build *build, gt_strings goals, gt_cause *problem);

/* The rule that runs the tests, or NULL. */
const char *gt_make_test_goal(const gt_make_build *build);

typedef struct {
    gt_make_build cpu, cuda;
    bool has_switch; /* their settings differ in more than where nvcc is */
    gt_strings notes;
} gt_make_choice;

/* `file` is as in gt_make_build. */
gt_make_choice gt_make_search(gt_draft *draft, const char *dir, const char *file);
