/* For the checks: what PTX cannot tell of local variables, which have become registers or share one
 * frame by then. */
#pragma once

#include "pointers.h"
#include "sources.h"

typedef struct {
    gt_ir *ir;
    bool has_arrays; /* of the user's; if not, no pointer can overrun one */
    uint32_t names;
} gt_locals_module;

gt_locals_module gt_locals_prepare(gt_ir *ir, gt_sources *sources);

/* A variable starts with a value from gt.unset, which the optimiser removes if every path sets it.
 * An access outside a local array reaches gt.outside, whose test is removed where it cannot fail or
 * where the pointer turns out not to be a local's. */
void gt_locals_mark(gt_locals_module *module, const gt_ir_function *function,
                    const gt_pointers *pointers);
