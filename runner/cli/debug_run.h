/* The runs that `gputest debug` makes of its case. */
#pragma once

#include "accept/acceptor.h"
#include "cli/project.h"
#include "debug/debugger.h"
#include "redact/secrets.h"
#include "terminal/progress.h"

#define GT_DEBUG_DIR GT_STATE_DIR "/debug"

typedef struct {
    gt_arena *arena;
    const gt_options *options;
    gt_project *project;
    gt_supervisor *supervisor;
    gt_state state;
    gt_progress progress; /* on standard error, so that --print gives only commands */
    gt_secrets secrets;
    gt_acceptor *acceptor;
    const gt_machine *machine;
    const char *scratch; /* it outlasts gputest, for --print */
    int runs;
    gt_debugger debugger;
    gt_strings commands; /* of --print */
    bool has_started, has_failed;
    gt_error *err;
} gt_debug_session;

/* Builds and runs what the project has chosen, with `engine` unless that is unknown. A trial only
 * gives the results. Any other run hands the case to the debugger, or for --print collects its
 * commands. Returns false after an error or an interrupt. */
bool gt_debug_run(gt_debug_session *s, gt_engine engine, bool is_trial, gt_cases *cases);
/* A listener for a gt_progress. The trial runs' results are not the user's concern. */
void gt_debug_show_builds(void *progress, const gt_event *event);
