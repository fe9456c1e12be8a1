/* `gputest inspect`: the GPU code in files, and whether it runs on a given GPU. */
#pragma once

#include "base/list.h"

/* `arch` is 0 if no GPU was named. Returns the exit status. */
int gt_command_inspect(gt_arena *arena, gt_strings paths, int arch, bool as_json);
