/* cp.async.bulk and cp.reduce.async.bulk for plain ranges, and st.async and red.async. */
#include "../accesses.h"
#include "../table.h"
#include "machine/faults.h"
#include "machine/registers.h"
#include "protocol/causes.h"
#include "transfers.h"

enum { ALIGNMENT = 16 };
enum { TO, FROM, SIZE, BARRIER, RANKS }; /* sources */

static void run_copy(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    const gt_ptx_transfer_kind *kind = in->data;
    GT_PTX_EACH_LANE(lane, gt_ptx_transfer_lanes(warp, in, mask)) {
        uint64_t values[RANKS + 1] = {0};
        for (unsigned i = 0; i < in->source_count; i++)
            values[i] = gt_ptx_get(warp, in->sources[i], lane);
        gt_ptx_span far = {values[kind->is_outward ? TO : FROM], .size = (uint32_t)values[SIZE]};
        if (far.size % ALIGNMENT)
            gt_ptx_fault(warp, lane, cudaErrorMisalignedAddress, GT_CAUSE_MISALIGNED,
                         "a bulk copy of %u bytes, which is not a multiple of %d", far.size,
                         ALIGNMENT);
        gt_ptx_transfer_start(warp, in, lane,
                              &(gt_ptx_transfer){.near = values[kind->is_outward ? FROM : TO],
                                                 .size = far.size,
                                                 .alignment = ALIGNMENT,
                                                 .swizzle = ALIGNMENT,
                                                 .type = in->type,
                                                 .spans = &far,
                                                 .span_count = 1,
                                                 .barrier = values[BARRIER],
                                                 .ranks = (uint32_t)values[RANKS]});
    }
}

static void expand_copy(gt_ptx_lowering *l)
{
    const gt_ptx_term *terms = l->statement->operands;
    bool is_to_shared = l->is.space == GT_PTX_SHARED;
    bool is_from_global = is_to_shared && gt_ptx_has(l, "global");
    const gt_ptx_transfer_kind *kind = gt_ptx_transfer_kind_of(l, !is_from_global);
    unsigned count = 3U + kind->signals + kind->multicasts + gt_ptx_has(l, "L2::cache_hint");
    gt_ptx_expect_operands(l, count, count);
    if (kind->signals != is_to_shared)
        gt_ptx_malformed(l, "signals an mbarrier if, and only if, it copies to shared memory");
    gt_ptx_take_address(l, &terms[TO], l->is.space);
    gt_ptx_take_address(l, &terms[FROM], is_from_global ? GT_PTX_GLOBAL : GT_PTX_SHARED);
    gt_ptx_take(l, gt_ptx_value(l, &terms[SIZE], GT_PTX_U32));
    if (kind->signals)
        gt_ptx_take_address(l, &terms[BARRIER], GT_PTX_SHARED);
    if (kind->multicasts)
        gt_ptx_take(l, gt_ptx_value(l, &terms[RANKS], GT_PTX_U16));
    gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_copy, 0)->data = kind;
}

/* The sources are the address, the mbarrier and the values. */
static void run_store(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    unsigned size = gt_ptx_bits(in->type) / 8;
    GT_PTX_EACH_LANE(lane, mask) {
        uint64_t values[4];
        gt_ptx_span far = {gt_ptx_source(warp, in, 0)->u64[lane], .size = 0};
        for (unsigned i = 2; i < in->source_count; i++, far.size += size)
            memcpy((char *)values + far.size, &(uint64_t){gt_ptx_get(warp, in->sources[i], lane)},
                   size);
        gt_ptx_transfer_start(warp, in, lane,
                              &(gt_ptx_transfer){.values = values,
                                                 .size = far.size,
                                                 .alignment = far.size,
                                                 .type = in->type,
                                                 .spans = &far,
                                                 .span_count = 1,
                                                 .barrier = gt_ptx_source(warp, in, 1)->u64[lane]});
    }
}

static void expand_store(gt_ptx_lowering *l)
{
    const gt_ptx_term *terms = l->statement->operands;
    gt_ptx_expect_operands(l, 3, 3);
    gt_ptx_term values = gt_ptx_data_elements(l, &terms[1]);
    gt_ptx_take_address(l, &terms[0], l->is.space);
    gt_ptx_take_address(l, &terms[2], l->is.space);
    for (unsigned i = 0; i < values.count; i++)
        gt_ptx_take(l, gt_ptx_value(l, &values.items[i], l->is.type));
    gt_ptx_emit_taken(l, GT_PTX_OP_GENERAL, run_store, 0)->data = gt_ptx_transfer_kind_of(l, true);
}

#define HINT " L2::cache_hint?"
#define BETWEEN_BLOCKS "shared::cluster shared::cta " GT_PTX_SIGNALS
#define TO_GLOBAL "global shared::cta bulk_group" HINT
#define REMOTE " shared::cluster? " GT_PTX_SIGNALS " "

const gt_ptx_form gt_ptx_bulk_forms[] = {
    {"cp",
     "async bulk shared::cta|shared::cluster global " GT_PTX_SIGNALS " multicast::cluster?" HINT,
     .expand = expand_copy},
    {"cp", "async bulk " BETWEEN_BLOCKS, .expand = expand_copy},
    {"cp", "async bulk " TO_GLOBAL, .expand = expand_copy},
    {"cp", "reduce async bulk " BETWEEN_BLOCKS " " GT_PTX_REDUCTIONS " b32|u32|s32|b64|u64|s64",
     .expand = expand_copy},
    {"cp",
     "reduce async bulk " TO_GLOBAL " " GT_PTX_REDUCTIONS
     " noftz? b32|u32|s32|b64|u64|s64|f16|bf16|f32|f64",
     .expand = expand_copy},
    {"cp", "async bulk prefetch L2 global" HINT, .operands = ":auq?"},
    {"st", "async weak|cluster?" REMOTE "v2|v4? b32|u32|s32|f32|b64|u64|s64|f64",
     .expand = expand_store},
    {"red", "async relaxed cluster" REMOTE GT_PTX_REDUCTIONS " b32|u32|s32|u64|s64",
     .expand = expand_store},
    {0},
};
