/* For the checks: integer arithmetic that is defined in PTX, but wrong in C++. */
#pragma once

#include "pointers.h"

typedef struct {
    gt_ir *ir;
    gt_map helpers; /* those that have been defined */
} gt_arithmetic;

/* An index that overflows passes through gt.overflow or gt.wrap, and the engine says where it ends
 * up. A shift by the width or more reaches gt.shift. The optimiser removes the tests that cannot
 * fail. */
void gt_arithmetic_mark(gt_arithmetic *module, const gt_ir_function *function,
                        const gt_pointers *pointers);
