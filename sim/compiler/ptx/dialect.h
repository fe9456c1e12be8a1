/* Mends what nvcc accepts and clang does not. Only what clang has complained of is touched, at the
 * place that it names, so a file that it accepts is compiled as it stands. */
#pragma once

#include "diagnostics.h"
#include "drafts.h"

/* The caller commits the edits. */
void gt_dialect_mend(gt_drafts *drafts, gt_diagnostics errors);

/* Adds the flags, mostly macros for our headers, that can mend what clang has said. Returns whether
 * any is new. */
bool gt_dialect_switch(gt_arena *arena, gt_strings *flags, const char *said);
