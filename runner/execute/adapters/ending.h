/* Turns the way in which a process ended into facts about its cases. */
#pragma once

#include "adapters/transcript.h"
#include "adapters/watch.h"
#include "process/supervisor.h"

typedef struct {
    const gt_ending *ending;
    bool through_shell;
    double timeout;
    const char *output; /* shortened */
    gt_output_faults faults;
    gt_cause stop_cause; /* what to say if it was stopped */
    gt_cause at_limit;   /* what is known of where it was if it timed out; may be zeroed */
} gt_process_report;

/* For the process as a whole. `skip` is the cause from its skip record, or has no id. */
gt_facts gt_ending_facts(gt_arena *arena, const gt_process_report *report, gt_cause skip);
/* For the case that was still running. */
gt_fact gt_ending_fact_of_open_case(gt_arena *arena, const gt_process_report *report,
                                    const gt_attempt *attempt);
