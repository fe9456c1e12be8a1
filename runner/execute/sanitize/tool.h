/* The compute-sanitizer program. */
#pragma once

#include "plan/plan.h"

/* Finds it on PATH or beside nvcc. If it is missing, returns NULL and makes each job of the plan
 * that is meant for a GPU an error. */
const char *gt_sanitizer_require(gt_arena *arena, gt_plan *plan);
/* The words that go before a program's own to run it under one of the tools. */
gt_strings gt_sanitizer_command(gt_arena *arena, const char *program, const char *tool);
