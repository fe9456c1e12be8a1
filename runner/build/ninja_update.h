/* Brings the outputs of gputest's own Ninja file up to date, by content. Private to build/. */
#pragma once

#include "build/build.h"
#include "build/ninja.h"

/* Marks the steps that failed, and sets `problem` if Ninja itself did. Fails only if the build
 * folder cannot be written. */
bool gt_ninja_update(gt_arena *arena, gt_supervisor *supervisor, const gt_graph *graph,
                     const gt_build_options *options, gt_cause *problem, gt_error *err);

/* For a run that has nothing to compile: removes stale programs, which a `command` might start. */
void gt_ninja_prune(gt_arena *arena, const gt_build_options *options);
