#include "warp.h"

#include "core/report.h"
#include "faults.h"
#include "headway.h"
#include "protocol/causes.h"
#include "registers.h"
#include "watch.h"

#include <stdio.h>
#include <stdlib.h>

/* In fuel. Lanes that give way let the others run ahead, so a loop that makes headway seldom does.
 */
enum { FRUITFUL_POLL = GT_PTX_FULL_TANK / 1024, VAIN_POLL = GT_PTX_FULL_TANK / 8 };

static const gt_ptx_group none;

static void add_group(gt_ptx_groups *list, const gt_ptx_op *at, uint32_t lanes)
{
    for (unsigned i = 0; i < list->count; i++) {
        if (list->groups[i].at == at) {
            list->groups[i].lanes |= lanes;
            return;
        }
    }
    list->groups[list->count++] = (gt_ptx_group){at, lanes};
}

static const uint32_t *members_of(const gt_ptx_warp *warp, const gt_ptx_op *op)
{
    return gt_ptx_source(warp, op->instruction, op->instruction->source_count - 1)->u32;
}

static bool are_alike(const gt_ptx_instruction *a, const gt_ptx_instruction *b)
{
    if (a->run != b->run || a->variant != b->variant || a->type != b->type ||
        a->result_count != b->result_count || a->source_count != b->source_count)
        return false;
    for (unsigned i = 0; i < a->source_count; i++) {
        if (a->sources[i]->width != b->sources[i]->width)
            return false;
    }
    return true;
}

/* The lanes that wait at instructions like `in`, and whose members all do. */
static uint32_t complete_lanes(const gt_ptx_warp *warp, const gt_ptx_instruction *in)
{
    uint32_t members[GT_PTX_LANES], present = 0;
    for (unsigned i = 0; i < warp->waiting.count; i++) {
        gt_ptx_group group = warp->waiting.groups[i];
        if (!are_alike(group.at->instruction, in))
            continue;
        present |= group.lanes;
        const uint32_t *masks = members_of(warp, group.at);
        GT_PTX_EACH_LANE(lane, group.lanes)
            members[lane] = masks[lane] & warp->alive;
    }
    for (uint32_t before = 0; present != before;) {
        before = present;
        GT_PTX_EACH_LANE(lane, before)
            present &= ~((uint32_t)((members[lane] & ~present) != 0) << lane);
    }
    return present;
}

/* Lanes meet at different instructions, so their operands are brought together first. */
static void run_apart(gt_ptx_warp *warp, const gt_ptx_groups *met, uint32_t lanes)
{
    gt_ptx_instruction joint = *met->groups[0].at->instruction;
    unsigned results = joint.result_count, count = results + joint.source_count;
    gt_ptx_register *operands = gt_sim_alloc(count * (sizeof *operands + sizeof(void *)));
    gt_ptx_register **pointers = (gt_ptx_register **)(operands + count);
    for (unsigned i = 0; i < count; i++) {
        operands[i].width = (i < results ? joint.results[i] : joint.sources[i - results])->width;
        operands[i].slot = warp->block->run->program->scratch + i * (uint32_t)sizeof(gt_ptx_lanes);
        pointers[i] = &operands[i];
    }
    joint.results = pointers;
    joint.sources = pointers + results;
    for (const gt_ptx_group *group = met->groups; group < met->groups + met->count; group++) {
        for (unsigned i = 0; i < joint.source_count; i++)
            gt_ptx_copy(gt_ptx_lanes_of(warp, joint.sources[i]),
                        gt_ptx_source(warp, group->at->instruction, i), joint.sources[i]->width,
                        group->lanes);
    }
    joint.run(warp, &joint, lanes);
    for (const gt_ptx_group *group = met->groups; group < met->groups + met->count; group++) {
        for (unsigned i = 0; i < results; i++)
            gt_ptx_copy(gt_ptx_result(warp, group->at->instruction, i),
                        gt_ptx_result(warp, &joint, i), joint.results[i]->width, group->lanes);
    }
    free(operands);
}

static void complete(gt_ptx_warp *warp, uint32_t lanes)
{
    gt_ptx_groups met;
    unsigned kept = met.count = 0;
    met.groups[0] = none;
    for (unsigned i = 0; i < warp->waiting.count; i++) {
        gt_ptx_group group = warp->waiting.groups[i];
        if (group.lanes & lanes)
            met.groups[met.count++] = (gt_ptx_group){group.at, group.lanes & lanes};
        if (group.lanes & ~lanes)
            warp->waiting.groups[kept++] = (gt_ptx_group){group.at, group.lanes & ~lanes};
    }
    warp->waiting.count = kept;
    warp->running = met.groups[0];
    if (warp->block->checked)
        gt_ptx_watch_meeting(warp, met.groups, met.count);
    if (met.count == 1)
        warp->running.at->instruction->run(warp, warp->running.at->instruction, lanes);
    else
        run_apart(warp, &met, lanes);
    for (unsigned i = 0; i < met.count; i++)
        gt_ptx_warp_park(warp, met.groups[i].at + 1, met.groups[i].lanes);
}

static bool complete_any(gt_ptx_warp *warp)
{
    for (unsigned i = 0; i < warp->waiting.count; i++) {
        uint32_t lanes = complete_lanes(warp, warp->waiting.groups[i].at->instruction);
        if (lanes) {
            complete(warp, lanes);
            return true;
        }
    }
    return false;
}

static _Noreturn void report_deadlock(gt_ptx_warp *warp)
{
    gt_ptx_group stuck = warp->waiting.groups[0];
    for (unsigned i = 1;
         i < warp->waiting.count && stuck.at->instruction->traits & GT_PTX_MEETS_BLOCK; i++)
        stuck = warp->waiting.groups[i];
    unsigned lane = gt_ptx_first_lane(stuck.lanes);
    gt_sim_outcome outcome = {GT_SIM_FAULTED, cudaErrorLaunchFailure,
                              .cause = GT_CAUSE_BARRIER_DIVERGENCE};
    snprintf(outcome.what, sizeof outcome.what,
             "a warp function with mask 0x%08x waits for lanes that wait somewhere else",
             members_of(warp, stuck.at)[lane]);
    warp->running = stuck;
    outcome.is_reported = warp->block->checked && gt_ptx_watch_deadlock(warp, outcome.what);
    gt_ptx_stop(warp, lane, &outcome);
}

static void wake_resting(gt_ptx_warp *warp)
{
    for (unsigned i = 0; i < warp->resting.count; i++)
        gt_ptx_warp_park(warp, warp->resting.groups[i].at, warp->resting.groups[i].lanes);
    warp->resting.count = 0;
    warp->block->resting |= warp->bit;
}

static gt_ptx_group choose(gt_ptx_warp *warp)
{
    while (complete_any(warp))
        continue;
    if (warp->ready.count && !warp->is_held)
        return gt_ptx_warp_take(warp);
    if (warp->is_held) {
        warp->is_held = false;
    } else if (warp->resting.count) {
        wake_resting(warp);
    } else if (warp->waiting.count) {
        report_deadlock(warp);
    } else {
        gt_ptx_warp_refuel(warp);
        warp->block->alive &= ~warp->bit;
        return none;
    }
    warp->running = gt_ptx_warp_take(warp);
    return none;
}

gt_ptx_group gt_ptx_warp_exit(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes)
{
    warp->running = (gt_ptx_group){op, lanes};
    if (warp->block->checked)
        gt_ptx_watch_exit(warp);
    warp->alive &= ~lanes;
    return choose(warp);
}

gt_ptx_group gt_ptx_warp_meet(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes)
{
    add_group(&warp->waiting, op, lanes);
    if (lanes == warp->alive)
        complete(warp, lanes);
    return choose(warp);
}

gt_ptx_group gt_ptx_warp_give_way(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes)
{
    warp->has_news |= !warp->fuel_forfeited;
    uint32_t turns = (uint32_t)(GT_PTX_FULL_TANK - warp->fuel - warp->fuel_forfeited);
    gt_ptx_warp_refuel(warp);
    warp->running = (gt_ptx_group){op, lanes};
    gt_ptx_headway_note(warp, turns);
    add_group(&warp->resting, op, lanes);
    return choose(warp);
}

void gt_ptx_warp_poll(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes, uint32_t value)
{
    gt_ptx_poll *last = &warp->polls[op->number % GT_PTX_REMEMBERED_POLLS];
    bool is_vain = last->op == op && last->lanes == lanes && last->value == value;
    int32_t cost = is_vain ? VAIN_POLL : FRUITFUL_POLL;
    *last = (gt_ptx_poll){op, lanes, value};
    warp->has_news |= !is_vain;
    warp->block->polled_in_vain |= is_vain;
    if (warp->fuel >= 0) {
        warp->fuel -= cost;
        warp->fuel_forfeited += cost;
    }
}
