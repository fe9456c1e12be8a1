/* Tracks one job's cases across its processes. Usually there is one; more are started to list the
 * cases, to continue after a crash, to confirm a failure or to retry it. */
#pragma once

#include "adapters/adapter.h"
#include "adapters/ending.h"
#include "plan/plan.h"

typedef struct gt_ledger gt_ledger;

/* The ledger, and all that is given to it, must live in `scratch` or longer. */
gt_ledger *gt_ledger_open(gt_arena *scratch, gt_job *job, int retries);

/* Whether a process should be started. If it should run only some cases, `*wanted` gets their
 * names, a line each; otherwise NULL. */
bool gt_ledger_next(gt_ledger *ledger, const char **wanted);
void gt_ledger_take(gt_ledger *ledger, gt_transcript *transcript, const gt_process_report *report);

/* Gives the job its cases, in `arena`. Any that have not run are skipped for `stop_cause`, which
 * has no id unless the run is being stopped. Paths inside `root` are made relative to it. */
void gt_ledger_close(gt_ledger *ledger, gt_arena *arena, const char *root, gt_cause stop_cause);
