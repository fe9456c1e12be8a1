/* Turns the statements of a function into instructions. This is what the rows of the table of
 * instructions have to work with. */
#pragma once

#include "code/builder.h"

#include <setjmp.h>

typedef struct gt_ptx_lowering gt_ptx_lowering;
typedef void gt_ptx_expander(gt_ptx_lowering *l);

/* A row of the table. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that rows are written */
typedef struct {
    const char *name;
    /* A word for each modifier, in any order but that types keep theirs. `a|b` is a choice, a last
     * `?` makes it optional, and `L2::*` matches all that start so. The place of the choice in a
     * word that starts with `#` becomes the `variant`. */
    const char *modifiers;
    /* A letter for each result, a colon, and one for each source. A `?` makes one optional, and
     * `d|p` counts as two. With NULL, `expand` reads the operands itself.
     *   t, s  of the first or the second type
     *   x, y  the same, extended to 32 bits if narrower
     *   w     twice as wide as the first type
     *   u, q  of 32 or 64 bits
     *   p     a predicate
     *   *     registers of any width, or a vector of them
     *   a     [an address] in the instruction's state space, made generic */
    const char *operands;

    /* `expand` emits instructions and sets the results, and may use the other three. Without it the
     * instruction is whichever of those is set, and with none it does nothing. */
    gt_ptx_expander *expand;
    gt_ptx_operation operation;
    gt_ptx_lane_function *lane;
    gt_ptx_warp_function *run; /* `operation` may be GT_PTX_OP_COLLECTIVE, or the like */
    unsigned traits;           /* of `run` */
} gt_ptx_form;

/* What an opcode's modifiers say. */
typedef struct {
    const gt_ptx_form *form; /* NULL if the table lacks it */
    gt_ptx_type type, source_type;
    gt_ptx_space space; /* the first that it names */
    unsigned modifiers, variant;
    unsigned vector; /* the N of .vN, or 1 */
} gt_ptx_meaning;

/* What all the functions of a program share while they are lowered. */
typedef struct {
    gt_ptx_builder builder;
    gt_ptx_map routines; /* by function */
    gt_ptx_map places;   /* of shared variables, by symbol */
    gt_ptx_map frames;
    gt_ptx_register *dynamic_shared; /* a constant that is known last */
    uint32_t shared_end;
    bool lacks_symbols; /* which a module that is loaded later may have */
    gt_ptx_error error; /* the first statement that is malformed; its line is 0 if none is */
} gt_ptx_linkage_state;

struct gt_ptx_lowering {
    gt_ptx_builder *b;
    gt_ptx_linkage_state *whole;
    gt_ptx_function *function;
    gt_ptx_map registers, addresses, labels;
    gt_ptx_instruction *body; /* what is inserted before this runs once, on entry */
    gt_ptx_register *carry;
    jmp_buf failure;
    const char *complaint;

    /* Of the statement. An operand that is left out is NULL. */
    const gt_ptx_statement *statement;
    gt_ptx_meaning is;
    gt_ptx_register **sources, **results;
    unsigned source_count, result_count;
    gt_ptx_width *result_widths;
    gt_ptx_register **taken; /* see gt_ptx_take */
    unsigned taken_count;
};

/* These two make the statement one that ends the grid as sim-unsupported if it is reached. The
 * first is for what is not valid PTX. */
_Noreturn void gt_ptx_malformed(gt_ptx_lowering *l, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
_Noreturn void gt_ptx_lacking(gt_ptx_lowering *l, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

bool gt_ptx_has(const gt_ptx_lowering *l, const char *modifier);

static inline gt_ptx_width gt_ptx_width_of(gt_ptx_type type)
{
    return type == GT_PTX_PRED      ? GT_PTX_PREDICATE
           : gt_ptx_bits(type) > 32 ? GT_PTX_DWORD
                                    : GT_PTX_WORD;
}

/* Emits an instruction with the statement's types, modifiers and variant. */
gt_ptx_instruction *gt_ptx_emit_like(gt_ptx_lowering *l, gt_ptx_operation operation,
                                     unsigned results, unsigned sources);
/* Emits the row's `run` or another for the statement's sources, and sets its results. */
gt_ptx_instruction *gt_ptx_emit_run(gt_ptx_lowering *l, gt_ptx_operation operation,
                                    gt_ptx_warp_function *run);
/* Emits `run` with one result or none, and one source or none. */
gt_ptx_instruction *gt_ptx_emit_small(gt_ptx_lowering *l, gt_ptx_warp_function *run,
                                      gt_ptx_register *result, gt_ptx_register *source);
/* `sources` has GT_PTX_MAX_LANE_SOURCES, or ends with NULL. */
gt_ptx_register *gt_ptx_emit_lanes(gt_ptx_lowering *l, gt_ptx_lane_function *lane,
                                   gt_ptx_width width, gt_ptx_register *const *sources);
/* Marks what has just been read as something that a loop may wait for. */
void gt_ptx_emit_poll(gt_ptx_lowering *l, gt_ptx_register *value);
