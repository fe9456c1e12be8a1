/* Runs child processes on an event loop: reads their output, enforces their time limits, handles
 * interrupts, and kills whatever they leave running. There is one per program. */
#pragma once

#include "platform/spawn.h"

typedef struct gt_supervisor gt_supervisor;
/* The processes that a child with `keep_tree` left running. */
typedef struct gt_process_tree gt_process_tree;

typedef struct {
    gt_exit exit;
    double seconds;
    const char *start_error; /* why it could not be started, or NULL */
    bool timed_out;
    bool stopped;          /* we ended it, after an interrupt or gt_supervisor_stop_all */
    const char *leftovers; /* the names of what it left running, now ended; or NULL */
    gt_process_tree *tree; /* with `keep_tree`, if it started */
} gt_ending;

typedef struct {
    gt_strings argv;
    gt_strings env;  /* changes to ours (process/environment.h); argv[0] is looked up on its PATH */
    const char *dir; /* NULL for ours */
    double timeout;  /* in seconds; 0 for none */
    const char *output_path; /* a file that takes standard output */
    bool errors_to_file;     /* and standard error */
    bool keep_tree;          /* what it leaves running stays until gt_supervisor_release */
    bool is_cleanup;         /* only a second interrupt stops it */

    const char *label; /* what an observer is told of its output under; NULL if it is not told */

    void (*on_output)(void *context, const char *bytes, size_t length); /* may be NULL */
    /* Called once, from gt_supervisor_run, also if it could not start. `ending` is borrowed. */
    void (*on_end)(void *context, const gt_ending *ending);
    void *context;
} gt_child_options;

enum { GT_LONGEST_OBSERVED_LINE = 32 * 1024 };

/* Sees each child start, and the lines that are not empty in what it prints. */
typedef struct {
    void (*on_start)(void *context, const gt_child_options *child);
    void (*on_line)(void *context, const char *label, const char *line, size_t length);
    void *context;
} gt_observer;

/* Takes over interrupts (platform/events.h) until it is closed. */
gt_supervisor *gt_supervisor_open(void);
void gt_supervisor_close(gt_supervisor *supervisor);

void gt_supervisor_observe(gt_supervisor *supervisor, gt_observer observer);
void gt_supervisor_start(gt_supervisor *supervisor, const gt_child_options *options);
/* Runs until no child is left. Without `with_cleanups`, those are left running. */
void gt_supervisor_run(gt_supervisor *supervisor, bool with_cleanups);
/* Waits for one event, for a caller that has children of its own to wait for among others. The time
 * between two calls of this or gt_supervisor_run does not count towards any child's limit. */
void gt_supervisor_step(gt_supervisor *supervisor);
/* Stops every child but the cleanups, and those that start before gt_supervisor_resume. They end
 * within a second. */
void gt_supervisor_stop_all(gt_supervisor *supervisor);
void gt_supervisor_resume(gt_supervisor *supervisor);
/* Kills a tree that was kept. It may be NULL. */
void gt_supervisor_release(gt_supervisor *supervisor, gt_process_tree *tree);

/* Whether an interrupt has been seen. */
bool gt_supervisor_interrupted(const gt_supervisor *supervisor);
/* Sleeps, outside gt_supervisor_run, and handles any pending interrupt. */
void gt_supervisor_pause(gt_supervisor *supervisor, unsigned milliseconds);
