/* `gputest merge`: one report over shards and platforms. It needs no project. */
#pragma once

#include "cli/options.h"

/* Returns the exit status, and may fill `err` for the caller to print. */
int gt_command_merge(gt_arena *arena, const gt_options *options, gt_error *err);
/* Removes the reports that the merge would replace, unless they are among its inputs. */
void gt_command_merge_invalidate(gt_arena *arena, const gt_options *options);
