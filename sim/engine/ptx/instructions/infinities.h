/* float-overflow: an instruction makes a 16-bit float infinite from finite operands. */
#pragma once

#include "lower/lowering.h"

/* For a statement of a checked program that has been expanded, before its results are written. */
void gt_ptx_watch_infinities(gt_ptx_lowering *l);
