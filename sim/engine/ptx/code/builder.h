/* Makes registers and instructions in a program. */
#pragma once

#include "program.h"

typedef struct {
    gt_ptx_program *program;
    gt_ptx_pool *pool;
    gt_ptx_routine *routine;
    gt_ptx_instruction *before; /* where instructions go; NULL for the routine's end */
    const gt_ptx_statement *statement;
    const gt_sim_location *location;
    gt_ptx_map constants[GT_PTX_WIDTH_COUNT];
} gt_ptx_builder;

/* Later instructions go before or after `in`, and have its place in the source. */
void gt_ptx_build_before(gt_ptx_builder *b, gt_ptx_instruction *in);
void gt_ptx_build_after(gt_ptx_builder *b, gt_ptx_instruction *in);

gt_ptx_register *gt_ptx_new_register(gt_ptx_builder *b, gt_ptx_width width);
gt_ptx_register *gt_ptx_constant(gt_ptx_builder *b, gt_ptx_width width, uint64_t value);
gt_ptx_register *gt_ptx_word(gt_ptx_builder *b, uint64_t value);

/* The caller fills in the operands. A label is made by the first and placed by the second. */
gt_ptx_instruction *gt_ptx_new_instruction(gt_ptx_builder *b, gt_ptx_operation operation,
                                           unsigned results, unsigned sources);
void gt_ptx_insert(gt_ptx_builder *b, gt_ptx_instruction *in);
void gt_ptx_remove(gt_ptx_instruction *in);
gt_ptx_instruction *gt_ptx_emit(gt_ptx_builder *b, gt_ptx_operation operation, unsigned results,
                                unsigned sources);

/* Emits an operation that only computes, on one to three sources, and returns its result. */
#define GT_PTX_DO(b, operation, ...)                                                               \
    gt_ptx_compute(b, operation, (gt_ptx_register *const[4]){__VA_ARGS__})
gt_ptx_register *gt_ptx_compute(gt_ptx_builder *b, gt_ptx_operation operation,
                                gt_ptx_register *const sources[4]);
/* Makes `in` such an operation, with the same result. */
void gt_ptx_rewrite(gt_ptx_builder *b, gt_ptx_instruction *in, gt_ptx_operation operation,
                    gt_ptx_register *const sources[4]);

gt_ptx_operation gt_ptx_move_of(gt_ptx_width width);
void gt_ptx_move(gt_ptx_builder *b, gt_ptx_register *to, gt_ptx_register *from);
gt_ptx_register *gt_ptx_select(gt_ptx_builder *b, gt_ptx_register *predicate, gt_ptx_register *set,
                               gt_ptx_register *clear);
gt_ptx_register *gt_ptx_not(gt_ptx_builder *b, gt_ptx_register *predicate);
/* The opposite of a comparison. */
gt_ptx_register *gt_ptx_compare_not(gt_ptx_builder *b, gt_ptx_operation comparison,
                                    gt_ptx_register *left, gt_ptx_register *right);

/* With no predicate it is a jump. */
void gt_ptx_branch(gt_ptx_builder *b, gt_ptx_register *predicate, bool inverts,
                   gt_ptx_instruction *label);
