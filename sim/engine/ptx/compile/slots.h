/* Gives registers their places in a warp's array. Those that are never live together share one, so
 * that a warp's registers stay in the cache. */
#pragma once

#include "code/builder.h"

/* For all but constants and what has been hoisted. A result never shares a slot with another
 * register of the same instruction. */
void gt_ptx_assign_slots(gt_ptx_builder *b, gt_ptx_routine *routine);
/* Gives a register a slot of its own, unless it has one. */
void gt_ptx_reserve_slot(gt_ptx_program *program, gt_ptx_register *reg);
