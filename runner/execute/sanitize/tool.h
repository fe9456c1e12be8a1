/* The compute-sanitizer program. */
#pragma once

#include "plan/plan.h"

/* The tools slow a program down: its time limits are multiplied by this. */
enum { GT_SANITIZER_SLOWDOWN = 10 };

/* Finds it on PATH or beside nvcc. If it is missing, returns NULL and makes each job of the plan
 * that is meant for a GPU an error. */
const char *gt_sanitizer_require(gt_arena *arena, gt_plan *plan);
/* The argv prefix that runs a program under one of the tools. */
gt_strings gt_sanitizer_command(gt_arena *arena, const char *program, const char *tool);
/* Extends Check's own limit for each test, as `env` has it. */
void gt_sanitizer_extend_timeouts(gt_arena *arena, gt_strings *env);
