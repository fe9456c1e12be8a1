/* The settings and state of one run. A merge keeps them for each of its runs, so that it can judge
 * the whole later, on another machine. */
#pragma once

#include "base/list.h"

enum { GT_MAX_SHARDS = 1000 };

typedef struct {
    int index, count;  /* from 1; both 0 if the run is not a shard */
    const char *split; /* equal for shards that divided the same work in the same way */
} gt_shard;

typedef struct {
    gt_strings devices; /* from --require */
    bool only_checks;   /* the user asked for the checks alone, so they count as tests */
} gt_requirements;

typedef struct {
    const char *platform;
    gt_shard shard;
    gt_requirements requirements;
    gt_strings names; /* of the command line: each must match a case */
    int64_t seed;
    double seconds;
    bool interrupted;
    bool aborted; /* by an error in gputest itself */
    /* As in gt_results, gt_changed_coverage and gt_coverage: */
    const char *partial, *unaffected, *changed_partial, *coverage_problem;
} gt_origin;
typedef GT_LIST(gt_origin) gt_origins;
