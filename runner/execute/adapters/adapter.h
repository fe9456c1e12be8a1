/* An adapter for each test framework: how to start its programs and how to read their results. */
#pragma once

#include "adapters/transcript.h"
#include "adapters/watch.h"
#include "plan/plan.h"
#include "process/supervisor.h"

/* One process of a job. */
typedef struct {
    gt_arena *arena;
    const gt_unit *unit;
    const char *wanted;  /* the cases to run, a line each; NULL for all, and "" to list them */
    const char *results; /* a path for it to write to */
    const char *output;  /* the file with what it printed, if the adapter reads that */
    /* The adapter's guess at the framework's version or mode, kept between processes. If `read`
     * changes it, the results are discarded and the process is started again. */
    int dialect;

    /* Set once it has ended. `read` may rewrite them as a plain exit status for the `exit`
     * framework to judge. */
    gt_ending ending;
    gt_output_faults faults;
    const char *printed; /* shortened */
} gt_invocation;

static inline bool gt_invocation_is_listing(const gt_invocation *invocation)
{
    return invocation->wanted && !*invocation->wanted;
}

typedef struct {
    const char *name;
    /* The whole process is its one case. */
    bool is_one_case;
    /* It runs just the cases that are wanted, so a second process can take over from one that
     * ended early. Otherwise every process runs them all. */
    bool selects;
    /* Its cases share state on a GPU, so a failure there is tried again in a fresh process. */
    bool confirms;
    /* Running cases does not list the others, so a separate process lists them first. */
    bool lists_apart;
    enum { GT_READS_NO_OUTPUT, GT_READS_STDOUT, GT_READS_ALL_OUTPUT } output;

    /* Each of these may be NULL. */
    /* Adds to the environment, before the target's own variables. */
    void (*prepare)(const gt_invocation *invocation, gt_strings *env);
    /* Adds to the environment and the arguments, after the target's own. */
    bool (*complete)(const gt_invocation *invocation, gt_strings *env, gt_strings *args,
                     gt_error *err);
    /* Adds to what the record file said. */
    void (*read)(gt_invocation *invocation, gt_transcript *transcript);
} gt_adapter;

const gt_adapter *gt_adapter_for(const gt_job *job);

extern const gt_adapter gt_built_check_adapter, gt_foreign_check_adapter, gt_catch2_adapter,
    gt_ctest_adapter, gt_gtest_adapter, gt_junit_adapter, gt_pytest_adapter, gt_tap_adapter;
