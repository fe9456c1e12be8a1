/* `gputest doctor`: what this machine has, and what does not fit together. */
#pragma once

#include "base/arena.h"
#include "base/error.h"

/* Returns the exit status, and may fill `err` for the caller to print. */
int gt_command_doctor(gt_arena *arena, bool as_json, gt_error *err);
