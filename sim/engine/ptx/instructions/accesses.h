/* What loads, stores and atomics share. */
#pragma once

#include "lower/operands.h"

#define GT_PTX_CACHE_HINTS "L1::*? L2::*? L2::*? L2::*?"

/* The statement's memory order and scope. `plain` is the order if it names none. */
void gt_ptx_describe_order(const gt_ptx_lowering *l, gt_sim_memory_order plain, gt_sim_site *site);

/* Fills in the address. The caller fills in the results, and the sources from number 2 on. */
gt_ptx_instruction *gt_ptx_emit_access(gt_ptx_lowering *l, gt_ptx_operation operation,
                                       gt_ptx_address address, unsigned size, unsigned count,
                                       unsigned data_sources);
/* The elements of an operand, of which there must be as many as the opcode says. */
gt_ptx_term gt_ptx_data_elements(gt_ptx_lowering *l, const gt_ptx_term *term);
/* A .b128 is two .b64. */
gt_ptx_type gt_ptx_data_type(const gt_ptx_lowering *l);
