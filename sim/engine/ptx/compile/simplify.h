/* Passes that spare the interpreter work, for a routine that is laid out. None moves, drops or
 * merges an access. */
#pragma once

#include "code/builder.h"

/* Propagates copies and constants, contracts products and sums as ptxas does, and finds which
 * registers are invariant or uniform. */
void gt_ptx_simplify(gt_ptx_builder *b, gt_ptx_routine *routine);
void gt_ptx_remove_dead_code(gt_ptx_builder *b, gt_ptx_routine *routine);
/* Moves what computes invariant registers to the end of `prologue`. */
void gt_ptx_hoist(gt_ptx_builder *b, gt_ptx_routine *routine, gt_ptx_routine *prologue);
/* Makes one instruction of two, where only the second reads the first's result. */
void gt_ptx_combine(gt_ptx_builder *b, gt_ptx_routine *routine);
