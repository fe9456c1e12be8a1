/* Runs a job's cases again under each of compute-sanitizer's tools.
 *
 * The tools report on a process, not on its cases. So all cases share one process at first. If that
 * has a finding, they are bisected until each finding has its case. */
#pragma once

#include "adapters/ending.h"
#include "plan/plan.h"
#include "sanitize/report.h"

typedef struct gt_campaign gt_campaign;

/* The result lives in `scratch`, and all that is passed to it must live as long. What it adds to
 * the job lives in `arena`. */
gt_campaign *gt_campaign_open(gt_arena *scratch, gt_arena *arena, gt_job *job);

/* The tool for the next process, or NULL if all is done. `*wanted` is as for gt_ledger_next. */
const char *gt_campaign_next(gt_campaign *campaign, const char **wanted);
/* Takes the process's output. */
void gt_campaign_add(gt_campaign *campaign, const char *bytes, size_t length);
void gt_campaign_take(gt_campaign *campaign, gt_transcript *transcript,
                      const gt_process_report *report);
/* A pass that some tool has not seen becomes a skip, for `stop_cause`. */
void gt_campaign_close(gt_campaign *campaign, gt_cause stop_cause);
