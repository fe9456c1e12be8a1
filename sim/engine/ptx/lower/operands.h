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
