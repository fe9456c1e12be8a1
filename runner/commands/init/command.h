/* `gputest init`: writes gputest.yaml for the working directory, and a GitHub workflow if asked. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* Returns the exit status, and may fill `err` for the caller to print. */
int gt_command_init(gt_arena *arena, bool with_workflow, gt_error *err);
