/* The basic blocks of a function, and which of them dominate which. */
#pragma once

#include "ir.h"

typedef struct gt_block {
    gt_ir_line *first, *last; /* instructions */
    GT_LIST(struct gt_block *) successors, predecessors;
    bool is_loop_header;
    bool is_for_exceptions; /* only an exception leads here */
    /* Private. */
    struct gt_block *dominator;
    uint32_t order, next_successor, position, dominated, next_position;
} gt_block;

typedef GT_LIST(gt_block *) gt_blocks;

/* The blocks that can be reached. Each is followed directly by all that it dominates. */
gt_blocks gt_flow_blocks(gt_arena *arena, const gt_ir_function *function);
bool gt_flow_dominates(const gt_block *a, const gt_block *b);
