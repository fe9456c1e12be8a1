/* Judges a finished run: the coverage gate and the exit code. */
#pragma once

#include "results/results.h"

typedef enum {
    GT_EXIT_OK = 0,
    GT_EXIT_FAILED = 1,     /* the code is at fault */
    GT_EXIT_USAGE = 2,      /* bad command line or configuration */
    GT_EXIT_INCOMPLETE = 3, /* something required could not run on this machine */
    GT_EXIT_INTERRUPTED = 130,
} gt_exit_code;

typedef struct {
    gt_exit_code code;
    const char *reason; /* why, if the totals do not show it; or NULL */
} gt_verdict;

/* Sets `gate` and `gate_reason`, of `coverage` and of its changed lines. */
void gt_verdict_judge_gate(gt_results *results);
gt_verdict gt_verdict_judge(gt_arena *arena, const gt_results *results,
                            gt_requirements requirements);
