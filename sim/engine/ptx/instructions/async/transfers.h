/* A bulk copy in flight, which one lane has issued. Its near end is one range of shared memory, and
 * its far end is some spans of global memory, or of another block's shared memory. */
#pragma once

#include "boxes.h"
#include "lower/lowering.h"
#include "machine/state.h"

/* The `data` of the instruction. */
typedef struct {
    gt_sim_site reads, writes, barrier;
    bool is_outward; /* from the near end */
    bool signals, multicasts, reduces;
} gt_ptx_transfer_kind;

typedef struct {
    uint64_t near;      /* generic */
    const void *values; /* if it is set, it stands in for the near end */
    uint32_t size, alignment;
    unsigned swizzle; /* its span, or 16 for none */
    uint16_t filler;  /* for what no span covers */
    bool rounds_to_tf32;
    gt_ptx_type type; /* of a reduction, whose operation is the instruction's variant */
    const gt_ptx_span *spans;
    unsigned span_count;
    /* If these are set they give the spans, of which there are at most `span_count`. */
    const gt_sim_tensor_map *map;
    const gt_ptx_box_place *place;
    uint64_t barrier; /* generic */
    uint32_t ranks;   /* of the blocks that a multicast goes to */
} gt_ptx_transfer;

/* By the statement's modifiers. */
gt_ptx_transfer_kind *gt_ptx_transfer_kind_of(gt_ptx_lowering *l, bool is_outward);
/* Leaves out the lanes whose plain store only repeats that of the first. CUTLASS has a whole warp
 * issue each of its stores. */
uint32_t gt_ptx_transfer_lanes(const gt_ptx_warp *warp, const gt_ptx_instruction *in,
                               uint32_t mask);
/* Ends the grid if an address is bad. */
void gt_ptx_transfer_start(gt_ptx_warp *warp, const gt_ptx_instruction *in, unsigned lane,
                           const gt_ptx_transfer *transfer);

/* A part of rows, in the order of an atomic's variants. */
#define GT_PTX_REDUCTIONS "#add|min|max|and|or|xor|inc|dec"
#define GT_PTX_SIGNALS "mbarrier::complete_tx::bytes"
