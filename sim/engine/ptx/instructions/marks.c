/* The marks that gputest-nvcc puts in PTX for coverage and for the checks. */
#include "infinities.h"
#include "machine/taints.h"
#include "machine/watch.h"
#include "table.h"

#include <stdio.h>

static void expand_count(gt_ptx_lowering *l)
{
    gt_ptx_program *program = l->b->program;
    if (!l->sources[0]->is_constant)
        gt_ptx_malformed(l, "needs a number");
    gt_ptx_emit(l->b, GT_PTX_OP_COUNT, 0, 0)->variant = (unsigned)program->counter_count;
    *GT_PTX_PUSH(l->b->pool, program->counters, program->counter_count) =
        (gt_ptx_counter){l->function->symbol->module, (uint32_t)l->sources[0]->value};
}

static void run_return(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    (void)in;
    warp->returned |= mask;
}

static void run_outside(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (!warp->block->checked)
        return;
    unsigned lane = gt_ptx_first_lane(mask);
    gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
    char what[96];
    snprintf(what, sizeof what, "%llu-byte access outside a local array",
             (unsigned long long)gt_ptx_source(warp, in, 0)->u64[lane]);
    gt_sim_emit_bad_value(&lanes, GT_SIM_BAD_INDEX, what);
    gt_ptx_heed_restart(warp);
}

static void run_shift(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (!warp->block->checked)
        return;
    unsigned lane = gt_ptx_first_lane(mask);
    gt_sim_lanes lanes = gt_ptx_watched_lanes(warp, in, mask);
    char what[96];
    snprintf(what, sizeof what, "a %u-bit value is shifted by %d, which C++ leaves undefined",
             gt_ptx_source(warp, in, 1)->u32[lane], gt_ptx_source(warp, in, 0)->s32[lane]);
    gt_sim_emit_bad_value(&lanes, GT_SIM_OVERSIZED_SHIFT, what);
    gt_ptx_heed_restart(warp);
}

static void run_infinite(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    if (warp->block->checked)
        gt_ptx_report_infinity(warp, in, gt_ptx_first_lane(mask), "an 8-bit float");
}

const gt_ptx_form gt_ptx_mark_forms[] = {
    {"gt", "count", ":u", .expand = expand_count},
    {"gt", "unset #variable|member|masked? b16|b32|b64", "t:", .run = gt_ptx_run_unset,
     .traits = GT_PTX_NO_EFFECT},
    {"gt", "outside", ":qq", .run = run_outside},
    {"gt", "return", ":", .run = run_return},
    {"gt", "#overflow|wrap b32|b64", "t:t", .run = gt_ptx_run_overflow,
     .traits = GT_PTX_IS_TESTED_FOR},
    {"gt", "shift", ":uu", .run = run_shift, .traits = GT_PTX_IS_TESTED_FOR},
    {"gt", "infinite", ":", .run = run_infinite},
    {0},
};
