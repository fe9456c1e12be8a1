/* `gputest explain`: the root cause of a log. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* `path` is "-" for standard input. Returns the exit status, and may fill `err` for the caller to
 * print. */
int gt_command_explain(gt_arena *arena, const char *path, gt_strings rule_files, bool as_json,
                       gt_error *err);
