/* For the checks: keeps the optimiser from hiding what the user's code does. */
#pragma once

#include "pointers.h"
#include "sources.h"

/* Each access to memory that is not a local variable's will be made once, in the source's order and
 * at its own line, even if its value is not used. Locals still become registers. */
void gt_accesses_keep(gt_ir *ir, const gt_ir_function *function, const gt_pointers *pointers);

/* Two barriers or warp functions in different branches will not be made one. */
void gt_accesses_keep_waits_apart(gt_ir *ir, const gt_ir_function *function);

/* The names of the functions that reach a barrier or a warp function. */
gt_map gt_accesses_find_waits(gt_ir *ir);
/* Puts gt.return before each return statement that may skip a wait. For a kernel, that is all of
 * them, and `waiting` is NULL. */
void gt_accesses_mark_returns(gt_ir *ir, gt_sources *sources, const gt_ir_function *function,
                              const gt_map *waiting);
