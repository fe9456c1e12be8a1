/* Where in the source a part of a finished module comes from. */
#pragma once

#include "base/error.h"

/* Of the statement at `at`, which points into `module`: the innermost place that is not in a
 * library. GT_NOWHERE if it has none. */
gt_location gt_places_at(gt_arena *arena, const char *module, const char *at);
/* The same for a line of the module. The first is 1. */
gt_location gt_places_of_line(gt_arena *arena, const char *module, unsigned long line);
