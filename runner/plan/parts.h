/* Splits the job of a CMake project into parts, one for each of its tests or programs, which are
 * scheduled in parallel as jobs of their own. */
#pragma once

#include "plan/ctest.h"
#include "plan/plan.h"

/* Whether the names on the command line leave the program in. */
bool gt_parts_may_select(gt_arena *arena, const gt_job *job, const char *name);

/* Adds a part that runs `program`, unless the job's selection leaves it out: then NULL. Its cases
 * are named after `name`, which may be NULL for a job's only program. */
gt_job *gt_parts_add_program(gt_arena *arena, gt_job *job, const char *name,
                             const gt_program *program);

/* Adds a part for each test that is selected, or that one of those needs as a fixture. `tags` are
 * those of the command line: unless the target has one, they select by label. */
void gt_parts_add_tests(gt_arena *arena, gt_job *job, gt_ctests tests, const gt_program *tree,
                        gt_strings tags);

/* For each of the tests, whether that may add a part for it. */
const bool *gt_parts_may_want_tests(gt_arena *arena, const gt_job *job, gt_ctests tests,
                                    gt_strings tags);

/* Gives the job the cases of its parts. */
void gt_parts_join(gt_arena *arena, gt_job *job);
