/* Brings the outputs of gputest's own Ninja file up to date, by content. Private to build/. */
#pragma once

#include "build/build.h"
#include "build/ninja.h"

typedef struct gt_ninja_updater gt_ninja_updater;

/* Writes the file, and removes stale outputs, also if the graph is empty: a `command` might start
 * one. Returns NULL if the build folder cannot be written. */
gt_ninja_updater *gt_ninja_updater_open(gt_arena *arena, gt_supervisor *supervisor,
                                        const gt_graph *graph, const gt_build_options *options,
                                        gt_error *err);

/* Makes these outputs ahead of the others. What goes wrong is left for the next call to report. */
void gt_ninja_update_some(gt_ninja_updater *u, gt_strings outputs);
/* Marks the steps that failed. Returns a cause if Ninja itself did. */
gt_cause gt_ninja_update_all(gt_ninja_updater *u);
