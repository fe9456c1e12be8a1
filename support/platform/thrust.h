/* CCCL (Thrust, CUB and libcu++) is the one thing that `sim` takes from a real toolkit. It is only
 * headers, so the copy that pip or conda installs will do. */
#pragma once

#include "base/arena.h"

/* The folder to search last for headers; NULL if Thrust is not installed. */
const char *gt_thrust_include_dir(gt_arena *arena);
