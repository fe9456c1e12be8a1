/* The commands that need no project. Each returns the exit status, and may fill `err` for main()
 * to print. */
#pragma once

#include "cli/options.h"

int gt_command_doctor(gt_arena *arena, const gt_options *options, gt_error *err);
int gt_command_explain(gt_arena *arena, const gt_options *options, gt_error *err);
int gt_command_init(gt_arena *arena, const gt_options *options, gt_error *err);
int gt_command_inspect(gt_arena *arena, const gt_options *options);
int gt_command_merge(gt_arena *arena, const gt_options *options, gt_error *err);

/* Removes the reports that the merge would replace, unless it is to read them. */
void gt_command_merge_invalidate(gt_arena *arena, const gt_options *options);
