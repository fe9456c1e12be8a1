/* Runs a project's build tools as `gputest run` would for a device, to learn what they say. All of
 * it happens in a temporary copy of the working directory, since a configure step and even a dry
 * run may write among the sources. */
#pragma once

#include "config/model.h"
#include "process/supervisor.h"
#include "results/results.h"

typedef struct gt_tryout gt_tryout;

/* What came of running a tool. */
typedef struct {
    const char *log;  /* all that it printed */
    gt_cause problem; /* no id if it succeeded */
    const char *dir;  /* where it ran; for CMake, the build tree */
} gt_tool_result;

/* Makes the copy, and looks at the compilers. Returns NULL on failure. */
gt_tryout *gt_tryout_open(gt_arena *arena, gt_supervisor *supervisor, gt_error *err);
/* Removes all its files. It may be NULL. */
void gt_tryout_close(gt_tryout *tryout);

/* The absolute path of the copy. */
const char *gt_tryout_root(const gt_tryout *tryout);
/* The absolute path of a folder for the caller's own files, which also holds all the others. */
const char *gt_tryout_scratch(const gt_tryout *tryout);
/* Whether this machine has the compilers for a device. */
bool gt_tryout_can_build(const gt_tryout *tryout, gt_device_kind kind);

/* Configures the CMake project in the folder `source` of the copy, in a new tree. */
gt_tool_result gt_tryout_configure(gt_tryout *tryout, gt_device_kind kind, const char *source,
                                   gt_strings args);
/* Runs a command as a target's `build` would. `dir` is absolute, or from the root of the copy. */
gt_tool_result gt_tryout_run(gt_tryout *tryout, gt_device_kind kind, const char *dir,
                             gt_strings argv);
