/* The variables by which each Python that a target starts finds sim/python. */
#pragma once

#include "base/list.h"

/* Call it after the target's own variables. `cache` is an absolute folder that lasts between runs.
 */
void gt_python_add_variables(gt_arena *arena, const char *cache, gt_strings *env);
