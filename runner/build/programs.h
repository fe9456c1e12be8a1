/* The folders that hold the programs of `sources` targets. Tests know them as $GPUTEST_BUILD, so
 * one may start another target's program, and must never find a stale one.
 * Private to build/. */
#pragma once

#include "build/build.h"

const char *gt_program_name(gt_arena *arena, const gt_unit *unit);
const char *gt_program_path(gt_arena *arena, const char *dir, const gt_unit *unit);

/* Adds to `unselected` the units that are not selected, but whose programs a job names, or could
 * find from an earlier run. Removes those that cannot be built, and those of targets that are gone.
 */
bool gt_programs_prepare(gt_arena *arena, const gt_plan *plan, const gt_build_options *options,
                         const char *config_digest, gt_units *unselected, gt_error *err);
