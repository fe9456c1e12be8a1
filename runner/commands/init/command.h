/* `gputest init`: writes gputest.yaml for the working directory, and a GitHub workflow if asked. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    bool with_workflow;
    bool may_configure; /* the project's own CMake and Make may run */
} gt_init_options;

/* Returns the exit status, and may fill `err` for the caller to print. */
int gt_command_init(gt_arena *arena, gt_init_options options, gt_error *err);
