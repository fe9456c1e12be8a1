/* A run in progress, as the files of `gputest run` share it. */
#pragma once

#include "accept/acceptor.h"
#include "cli/project.h"
#include "cli/verbose.h"
#include "diagnose/rules.h"
#include "prebuilt/prebuilt.h"
#include "redact/secrets.h"
#include "results/verdict.h"
#include "terminal/progress.h"

typedef struct {
    gt_arena *arena;
    const gt_options *options;
    gt_project *project;
    gt_supervisor *supervisor;
    gt_progress progress;
    gt_listener listener;
    gt_state state;
    const char *reports_dir, *counts_dir; /* absolute */
    const char *platform;
    double started;
    bool has_coverage;
    gt_prebuilt prebuilt; /* under --no-build */
    gt_plan *plan;
    gt_rules *rules; /* NULL until they are needed */
    gt_acceptor *acceptor;
    gt_secrets secrets;
    gt_verbose verbose;
    const gt_results *baseline; /* of --compare; NULL without it */
    gt_results results;
    gt_error *err;
} gt_run;

/* run_results.c */
/* Fills in what is known before any test runs. */
void gt_run_start_results(gt_run *r);
/* Loads `rules`. The built-in ones wait until `is_needed`, since a passing run has no use for them;
 * if the user has rules, they load at once, so that mistakes show early. */
bool gt_run_open_rules(gt_run *r, bool is_needed);
/* Reads the reports of --compare, if it was given. */
bool gt_run_open_baseline(gt_run *r);
/* Sets the cases against them. */
void gt_run_compare(gt_run *r);
/* Judges the coverage gate. */
void gt_run_judge_gate(gt_run *r);
/* Gathers, judges and writes. Failures are diagnosed only if `is_final`. */
gt_verdict gt_run_judge_and_write(gt_run *r, bool is_final);
/* Completes the results from the plan. */
void gt_run_gather(gt_run *r);
/* Writes the reports. Returns `verdict`, unless that fails. */
gt_verdict gt_run_write(gt_run *r, gt_verdict verdict);
/* Tells a person, and GitHub, how the run went. Returns the exit status. */
int gt_run_conclude(gt_run *r, gt_verdict verdict);

/* history.c: adds the run to the journal. It must come before the plan's history is saved. */
bool gt_run_record(gt_run *r);

/* build_only.c: ends a run that was only to build, and returns its exit status. */
int gt_run_report_build(gt_run *r);

/* slurm.c: whether the build has left anything for a node to run. */
bool gt_run_has_work(const gt_run *r);
/* Has Slurm run it, ends the run, and returns its exit status. */
int gt_run_on_slurm(gt_run *r);
