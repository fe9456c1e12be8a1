/* Thrust is the one thing that `sim` takes from a real toolkit. It needs no more of one than its
 * own headers, so a copy of those will do. */
#pragma once

#include "base/arena.h"

/* The folder to search last for headers; NULL if Thrust is not installed. */
const char *gt_thrust_include_dir(gt_arena *arena);
