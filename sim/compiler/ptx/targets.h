/* Refuses the instructions that a module's target lacks, as nvcc's assembler does. clang passes
 * inline assembly on unread. */
#pragma once

#include "base/error.h"

/* `module` is a finished one. `variant` is the 'a' of sm_90a, or 0. The error is at the innermost
 * place that is not in a library. */
bool gt_targets_check(gt_arena *arena, const char *module, int arch, char variant, gt_error *err);
