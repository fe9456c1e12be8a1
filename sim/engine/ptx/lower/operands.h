/* Reads and writes the operands of a statement. */
#pragma once

#include "symbols.h"

/* Fails unless the statement has from `least` to `most` operands. */
void gt_ptx_expect_operands(gt_ptx_lowering *l, unsigned least, unsigned most);

/* A register, a literal, a special register or a variable's address, at the width of `type`. */
gt_ptx_register *gt_ptx_value(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_type type);
/* A register may be wider than `type`, and is then filled as that type's sign says. */
void gt_ptx_assign(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_register *value,
                   gt_ptx_type type);
/* Makes the bits of a word above those of `type` its sign, or zeros. */
gt_ptx_register *gt_ptx_extend(gt_ptx_builder *b, gt_ptx_register *value, gt_ptx_type type);

/* The elements of {a, b}, of a vector register or of a .b128; or else the one term. */
gt_ptx_term gt_ptx_elements(gt_ptx_lowering *l, const gt_ptx_term *term);

typedef struct {
    gt_ptx_register *base; /* a word or a dword */
    int64_t offset;
    gt_ptx_space space; /* generic, shared or local */
} gt_ptx_address;

/* Of `[a+4]` in a state space. */
gt_ptx_address gt_ptx_address_in(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_space space);
gt_ptx_register *gt_ptx_generic_address(gt_ptx_builder *b, gt_ptx_address address);

/* Reads the sources as the row's `operands` say, and writes the results. */
void gt_ptx_read_operands(gt_ptx_lowering *l);
void gt_ptx_write_results(gt_ptx_lowering *l);

/* For a row with no `operands`. The first two add a source to the statement's, the second as a
 * generic address. The third emits `run` for all that were added, and leaves the results to the
 * caller. */
void gt_ptx_take(gt_ptx_lowering *l, gt_ptx_register *source);
void gt_ptx_take_address(gt_ptx_lowering *l, const gt_ptx_term *term, gt_ptx_space space);
gt_ptx_instruction *gt_ptx_emit_taken(gt_ptx_lowering *l, gt_ptx_operation operation,
                                      gt_ptx_warp_function *run, unsigned results);
/* An operand that must be a number from `least` to `most`. `what` names it in the complaint. */
unsigned gt_ptx_immediate(gt_ptx_lowering *l, const gt_ptx_term *term, const char *what,
                          unsigned least, unsigned most);
