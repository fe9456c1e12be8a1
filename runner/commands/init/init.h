/* Writes a first gputest.yaml from what the working directory holds. */
#pragma once

#include "base/error.h"
#include "process/supervisor.h"

typedef struct {
    const char *yaml;  /* NULL if nothing was found to test */
    gt_strings found;  /* a line about each target */
    gt_strings doubts; /* what its comments leave to the user */
} gt_init;

/* It writes nothing in the working directory. With a supervisor it runs the project's CMake or Make
 * in a copy, and says so on standard output. Without one it only reads files. */
bool gt_init_draft(gt_arena *arena, gt_supervisor *supervisor, gt_init *init, gt_error *err);
