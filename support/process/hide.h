/* Hides programs from a child. Each folder on its PATH that has one is replaced by a mirror: a
 * folder of links to all the other files. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/map.h"

/* The mirrors made so far. */
typedef struct {
    gt_arena *arena;
    const char *root; /* the base for relative folders on PATH */
    const char *dir;  /* where the mirrors go; must start without any */
    gt_map made;
} gt_mirrors;

/* Changes `env` so that `programs` cannot be found. */
bool gt_hide_programs(gt_mirrors *mirrors, gt_arena *arena, gt_strings programs, gt_strings *env,
                      gt_error *err);
