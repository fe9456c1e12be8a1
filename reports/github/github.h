/* What GitHub Actions shows beside the log: annotations, and the summary of a step. */
#pragma once

#include "base/error.h"
#include "results/verdict.h"

/* These two do nothing outside Actions. `dir` is the absolute folder that paths start from. */
void gt_github_report(const gt_results *results, gt_verdict verdict, const char *dir);
void gt_github_report_error(const gt_error *err, const char *dir);

/* The rest is exposed for the unit tests. */
typedef struct {
    const char *dir, *workspace; /* absolute */
} gt_github_paths;

/* annotations.c: writes up to GitHub's limit for one step, and covers every cause if it can. */
void gt_github_annotate(FILE *out, const gt_results *results, gt_verdict verdict,
                        gt_github_paths paths);
void gt_github_annotate_error(FILE *out, const gt_error *err, gt_github_paths paths);

/* step_summary.c: Markdown of at most `room` bytes, or "" if not even the verdict fits. */
const char *gt_github_summary(gt_arena *arena, const gt_results *results, gt_verdict verdict,
                              size_t room);
