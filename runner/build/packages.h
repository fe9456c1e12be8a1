/* The flags of pkg-config packages. Private to build/. */
#pragma once

#include "base/map.h"
#include "process/supervisor.h"
#include "results/results.h"

typedef struct {
    gt_strings cflags, libs;
    gt_cause problem;
} gt_package;

/* Asks pkg-config, unless `known` has the answer. `name` may have a bound: "check >= 0.13".
 * cl cannot link gcc's libraries, so `for_cl` puts those that vcpkg has built for it first. */
const gt_package *gt_package_find(gt_arena *arena, gt_supervisor *supervisor, gt_map *known,
                                  const char *name, bool for_cl);

/* Splits pkg-config's output, in which a backslash protects the next character. */
gt_strings gt_package_split(gt_arena *arena, const char *text);
