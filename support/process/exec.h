/* Runs tools, such as compilers and gcovr, to their end and keeps what they print. */
#pragma once

#include "process/supervisor.h"

typedef struct {
    gt_child_options options; /* without the callbacks */
    /* Optional: gets each line of both streams as it comes, without its line end. The file that
     * `options.output_path` names then takes both streams. */
    void (*on_line)(void *context, const char *line);
    void *context;

    bool ok; /* it exited with status 0 */
    bool timed_out;
    const char *output;  /* clean and shortened */
    const char *failure; /* how it ended if not ok, such as "exited with status 1" */
} gt_exec;
typedef GT_LIST(gt_exec *) gt_execs;

/* Adds a tool to `batch`, for the caller to complete. */
gt_exec *gt_exec_add(gt_arena *arena, gt_execs *batch, gt_strings argv, double timeout);
/* Runs the whole batch in parallel. Other children go on meanwhile, and are not waited for. */
void gt_exec_all(gt_arena *arena, gt_supervisor *supervisor, gt_execs batch);
/* The same, and calls `on_done` with the index of each tool as soon as that has ended. */
void gt_exec_each(gt_arena *arena, gt_supervisor *supervisor, gt_execs batch,
                  void (*on_done)(void *context, uint32_t index), void *context);

/* Such as "exited with status 1" or "was ended by SIGSEGV (Segmentation fault)". */
const char *gt_ending_describe(gt_arena *arena, const gt_ending *ending);
bool gt_ending_is_success(const gt_ending *ending);
