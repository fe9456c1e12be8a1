/* Hides programs from a child by putting, in place of each folder on its PATH that holds one, a
 * folder of links to the other files in it. */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/map.h"

/* The folders of links that have been made. */
typedef struct {
    gt_arena *arena;
    const char *root; /* that a relative folder on PATH starts from */
    const char *dir;  /* takes them; it must not hold any yet */
    gt_map made;
} gt_mirrors;

/* Changes `env` so that `programs` cannot be found. */
bool gt_hide_programs(gt_mirrors *mirrors, gt_arena *arena, gt_strings programs, gt_strings *env,
                      gt_error *err);
