/* The basic blocks of a routine, and their order. */
#pragma once

#include "code/builder.h"

typedef struct gt_ptx_basic_block {
    gt_ptx_instruction *label, *last; /* `last` holds only while the routine is laid out */
    struct gt_ptx_basic_block **predecessors;
    size_t predecessor_count;

    /* For liveness.h. */
    uint32_t start, end;
    uint64_t defines, is_reached;
} gt_ptx_basic_block;

/* Drops what cannot be reached, and orders the rest so that lanes which part meet again: each block
 * comes after all that lead to it, but for a loop's one way back, and a loop's blocks lie together.
 * Each block then starts with its one label, and only its last two instructions can branch. */
void gt_ptx_lay_out(gt_ptx_builder *b, gt_ptx_routine *routine);
