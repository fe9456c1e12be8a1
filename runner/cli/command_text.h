/* Writes a command out for --verbose and for `gputest debug`. */
#pragma once

#include "process/supervisor.h"
#include "redact/secrets.h"

/* A line for a POSIX shell that starts the process. A secret stands there as its variable. */
const char *gt_command_text(gt_arena *arena, gt_secrets secrets, const gt_child_options *process);
