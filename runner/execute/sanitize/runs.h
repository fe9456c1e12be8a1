/* Runs a job's cases again under each of compute-sanitizer's tools.
 *
 * The tools report on a process, not on its cases. So all cases share one process at first. If that
 * has a finding, they are bisected until each finding has its case. */
#pragma once

#include "accept/acceptor.h"
#include "adapters/ending.h"
#include "plan/plan.h"
#include "sanitize/report.h"

typedef struct gt_sanitizer_runs gt_sanitizer_runs;

/* The result lives in `scratch`, and all that is passed to it must live as long. What it adds to
 * the job lives in `arena`. */
gt_sanitizer_runs *gt_sanitizer_runs_open(gt_arena *scratch, gt_arena *arena, gt_job *job,
                                          gt_acceptor *acceptor, const char *root);

/* The tool for the next process, or NULL if all is done. `*wanted` is as for gt_tracker_next. */
const char *gt_sanitizer_runs_next(gt_sanitizer_runs *runs, const char **wanted);
/* Takes the process's output. */
void gt_sanitizer_runs_add(gt_sanitizer_runs *runs, const char *bytes, size_t length);
void gt_sanitizer_runs_take(gt_sanitizer_runs *runs, gt_transcript *transcript,
                            const gt_process_report *report);
/* A pass that some tool has not seen becomes a skip, for `stop_cause`. */
void gt_sanitizer_runs_close(gt_sanitizer_runs *runs, gt_cause stop_cause);
