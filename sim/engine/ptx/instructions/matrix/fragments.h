/* What the matrix instructions share: their opcodes and operands, and the product itself. */
#pragma once

#include "code/products.h"
#include "lower/operands.h"
#include "machine/state.h"

/* Parts of rows. */
#define GT_PTX_FACTORS " f16|bf16|tf32|f64|e4m3|e5m2|s8|u8|s4|u4|b1"
#define GT_PTX_SUMS " f16|f32|f64|s32"

/* What an opcode names, in its order. */
typedef struct {
    unsigned m, n, k;
    gt_ptx_element elements[4];
    unsigned element_count;
    bool by_rows[2];
} gt_ptx_matrix_opcode;

gt_ptx_matrix_opcode gt_ptx_read_matrix_opcode(gt_ptx_lowering *l);
/* How many tiles `k` elements fill. 0 if that is no whole number. */
unsigned gt_ptx_depth_of(gt_ptx_element element, unsigned k);
/* Fails unless the types, which are D's, A's, B's and C's, go together. */
gt_ptx_product gt_ptx_product_of(gt_ptx_lowering *l, const gt_ptx_matrix_opcode *opcode);
_Noreturn void gt_ptx_no_such_shape(gt_ptx_lowering *l);

static inline unsigned gt_ptx_sum_registers(const gt_ptx_product *p, gt_ptx_element element)
{
    return p->rows * p->columns * gt_ptx_registers_in_sum_tile(element);
}

/* Adds the `count` registers of an operand to the statement's sources. */
void gt_ptx_take_fragment(gt_ptx_lowering *l, const gt_ptx_term *term, unsigned count,
                          gt_ptx_element element);
/* Emits `run` for the statement's sources, to run once the whole warp has reached it, and assigns
 * its `count` results to `term`. */
gt_ptx_instruction *gt_ptx_emit_for_warp(gt_ptx_lowering *l, gt_ptx_warp_function *run,
                                         const gt_ptx_term *term, unsigned count,
                                         gt_ptx_element element);

/* Ends the grid unless `mask` has all 32 lanes. */
void gt_ptx_require_whole_warp(gt_ptx_warp *warp, uint32_t mask);
/* Points `to` at `count` sources from number `first` on. Returns the number of the next. */
unsigned gt_ptx_find_sources(const gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned first,
                             unsigned count, const gt_ptx_lanes **to);
void gt_ptx_multiply(const gt_ptx_product *p, const gt_ptx_fragments *f);
/* Of 8 by 8 elements of 16 bits. */
void gt_ptx_transpose_tile(gt_ptx_lanes *tile);
