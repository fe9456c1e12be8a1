/* Lowers each statement of a function as the table of instructions says. */
#pragma once

#include "lower/lowering.h"

void gt_ptx_lower_routine(gt_ptx_linkage_state *whole, gt_ptx_routine *routine);
