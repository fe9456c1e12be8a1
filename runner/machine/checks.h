/* Judges the entries of `checks`. Private to machine/. */
#pragma once

#include "config/model.h"
#include "machine/compilers.h"

bool gt_check_is_for_this_os(const gt_check *check);
/* `compiler` has been tried, or is NULL if the check is for another OS. */
gt_case *gt_check_judge(gt_arena *arena, const gt_check *check, const gt_compiler *compiler);
