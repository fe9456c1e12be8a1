/* Judges the entries of `checks`. Private to machine/. */
#pragma once

#include "config/model.h"
#include "machine/compilers.h"
#include "machine/frameworks.h"
#include "machine/gpus.h"

bool gt_check_is_for_this_os(const gt_check *check);
/* One of `compiler` and `framework` has been tried. Both are NULL if the check is for another OS.
 */
gt_case *gt_check_judge(gt_arena *arena, const gt_check *check, const gt_compiler *compiler,
                        const gt_framework *framework, const gt_gpus *gpus);
