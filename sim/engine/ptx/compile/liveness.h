/* Where the registers of a routine are written and read. Lanes never write each other's parts of a
 * register, so this is as for one thread. */
#pragma once

#include "flow.h"

typedef struct gt_ptx_mention {
    gt_ptx_instruction *instruction;
    gt_ptx_basic_block *block;
    struct gt_ptx_mention *next;
} gt_ptx_mention;

/* For a routine that is laid out. Numbers its instructions, and sets `definitions`, `use_count`,
 * `is_single`, `first` and `last` in its registers, which it returns as a list. Constants and what
 * has been hoisted are left alone. */
gt_ptx_register *gt_ptx_find_liveness(gt_ptx_builder *b, gt_ptx_routine *routine);

/* NULL unless the register is single and not a constant. */
static inline gt_ptx_instruction *gt_ptx_definition(const gt_ptx_register *reg)
{
    return reg->is_single && reg->definitions ? reg->definitions->instruction : NULL;
}

/* Whether the sources of `earlier`, on which `later` depends, still have the same values there. */
bool gt_ptx_sources_hold(const gt_ptx_instruction *earlier, const gt_ptx_instruction *later);
bool gt_ptx_writes(const gt_ptx_instruction *in, const gt_ptx_register *reg);
bool gt_ptx_reads(const gt_ptx_instruction *in, const gt_ptx_register *reg);
