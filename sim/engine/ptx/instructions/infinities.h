/* float-overflow: an instruction makes a 16-bit float infinite from finite operands. */
#pragma once

#include "lower/lowering.h"
#include "machine/state.h"

/* For a statement of a checked program that has been expanded, before its results are written. */
void gt_ptx_watch_infinities(gt_ptx_lowering *l);
/* The same for an mma with halves as its sums, which is the statement's last operation. */
void gt_ptx_watch_infinite_sums(gt_ptx_lowering *l, gt_ptx_instruction *product);
/* After an atomic addition of 16-bit floats in a checked block. */
void gt_ptx_check_atomic_sums(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask,
                              const gt_ptx_lanes *operands);
/* `type` is such as "a half". */
void gt_ptx_report_infinity(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                            const char *type);
