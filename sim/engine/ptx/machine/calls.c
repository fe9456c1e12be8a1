#include "calls.h"

#include "faults.h"
#include "memory.h"
#include "protocol/causes.h"
#include "registers.h"
#include "warp.h"

static uint32_t push(gt_ptx_warp *warp, unsigned lane, uint64_t size, uint32_t alignment)
{
    uint32_t start = (warp->stack[lane] + alignment - 1) & ~(alignment - 1);
    if (size > GT_PTX_MAX_LOCAL || start + size > GT_PTX_MAX_LOCAL)
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "stack overflow");
    warp->stack[lane] = start + (uint32_t)size;
    gt_ptx_local_reserve(warp, warp->stack[lane]);
    return start;
}

void gt_ptx_run_alloca(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane,
                   push(warp, lane, gt_ptx_get(warp, in->sources[0], lane), in->variant));
}

void gt_ptx_run_stack_save(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask)
        gt_ptx_set(warp, in->results[0], lane, warp->stack[lane]);
}

void gt_ptx_run_stack_restore(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    GT_PTX_EACH_LANE(lane, mask) {
        uint32_t top = (uint32_t)gt_ptx_get(warp, in->sources[0], lane);
        if (top <= warp->stack[lane])
            warp->stack[lane] = top;
    }
}

static uint32_t *local_word(const gt_ptx_warp *warp, unsigned lane, uint32_t address)
{
    return (uint32_t *)warp->local + (size_t)address / 4 * GT_PTX_LANES + lane;
}

static bool saves_registers(const gt_ptx_instruction *call)
{
    const gt_ptx_routine *callee = ((const gt_ptx_call_site *)call->data)->callee;
    return call->routine->enter && (!callee || callee->may_recur);
}

/* Two words for each register, and above them where the stack stood. */
static uint32_t saved_size(const gt_ptx_routine *routine)
{
    return (uint32_t)routine->saved_count * 8 + 4;
}

static void save_registers(gt_ptx_warp *warp, const gt_ptx_routine *routine, unsigned lane)
{
    uint32_t top = warp->stack[lane];
    uint32_t *word = local_word(warp, lane, push(warp, lane, saved_size(routine), 4));
    for (size_t i = 0; i < routine->saved_count; i++, word += 2 * GT_PTX_LANES) {
        uint64_t value = gt_ptx_get(warp, routine->saved[i], lane);
        word[0] = (uint32_t)value;
        word[GT_PTX_LANES] = (uint32_t)(value >> 32);
    }
    *word = top;
}

/* An overrun of a local array may have spoilt what was saved. */
static void require_intact(gt_ptx_warp *warp, unsigned lane, bool is_intact)
{
    if (!is_intact)
        gt_ptx_fault(warp, lane, cudaErrorIllegalAddress, GT_CAUSE_ILLEGAL_ADDRESS,
                     "the thread's stack has been overwritten");
}

static void restore_registers(gt_ptx_warp *warp, const gt_ptx_routine *routine, unsigned lane)
{
    uint32_t top = warp->stack[lane], size = saved_size(routine);
    require_intact(warp, lane, top >= size && top <= warp->local_size);
    const uint32_t *word = local_word(warp, lane, top - size);
    gt_ptx_lanes *link = gt_ptx_result(warp, routine->enter, GT_PTX_LINK);
    uint32_t old_link = link->u32[lane];
    for (size_t i = 0; i < routine->saved_count; i++, word += 2 * GT_PTX_LANES)
        gt_ptx_set(warp, routine->saved[i], lane, word[0] | (uint64_t)word[GT_PTX_LANES] << 32);
    warp->stack[lane] = *word;
    const gt_ptx_program *program = warp->block->run->program;
    bool is_call = link->u32[lane] < (size_t)(program->prologue - program->ops) &&
                   program->ops[link->u32[lane]].instruction->operation == GT_PTX_OP_CALL;
    if (!is_call)
        link->u32[lane] = old_link;
    require_intact(warp, lane, is_call && *word < top);
}

/* A function that calls itself reads and writes the same registers, so values pass through the
 * scratch slots. */
static void stage(gt_ptx_warp *warp, gt_ptx_register *const *from, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        gt_ptx_copy(gt_ptx_scratch(warp) + i, gt_ptx_lanes_of(warp, from[i]), from[i]->width,
                    GT_PTX_ALL_LANES);
}

static void unstage(gt_ptx_warp *warp, gt_ptx_register *const *to, unsigned count, uint32_t lanes)
{
    for (unsigned i = 0; i < count; i++)
        gt_ptx_copy(gt_ptx_lanes_of(warp, to[i]), gt_ptx_scratch(warp) + i, to[i]->width, lanes);
}

static void enter(gt_ptx_warp *warp, const gt_ptx_op *op, const gt_ptx_routine *callee,
                  uint32_t lanes)
{
    const gt_ptx_instruction *entry = callee->enter;
    unstage(warp, entry->results + GT_PTX_FIRST_ARGUMENT,
            entry->result_count - GT_PTX_FIRST_ARGUMENT, lanes);
    gt_ptx_fill(warp, entry->results[GT_PTX_LINK], (uint64_t)(op - warp->block->run->program->ops),
                lanes);
    gt_ptx_copy(gt_ptx_result(warp, entry, GT_PTX_CALLERS_STACK), (gt_ptx_lanes *)warp->stack,
                GT_PTX_WORD, lanes);
    gt_ptx_warp_park(warp, callee->start, lanes);
}

static const gt_ptx_routine *routine_at(gt_ptx_warp *warp, const gt_ptx_instruction *call,
                                        unsigned lane, uint64_t address)
{
    const gt_ptx_routine *callee =
        gt_ptx_map_find(&warp->block->run->program->addressed, gt_ptx_number_key(address));
    if (!callee)
        gt_ptx_fault(warp, lane, cudaErrorInvalidPc, GT_CAUSE_ILLEGAL_ADDRESS,
                     "call of 0x%llx, which is not the address of a device function",
                     (unsigned long long)address);
    if (callee->enter->result_count - GT_PTX_FIRST_ARGUMENT != call->source_count - 1)
        gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH,
                     "call of '%s' through a pointer of another type",
                     callee->function->symbol->name);
    return callee;
}

gt_ptx_group gt_ptx_warp_call(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes)
{
    const gt_ptx_instruction *call = op->instruction;
    const gt_ptx_routine *callee = ((const gt_ptx_call_site *)call->data)->callee;
    warp->running = (gt_ptx_group){op, lanes};
    if (saves_registers(call)) {
        GT_PTX_EACH_LANE(lane, lanes)
            save_registers(warp, call->routine, lane);
    }
    stage(warp, call->sources, call->source_count);
    if (callee)
        enter(warp, op, callee, lanes);
    const uint64_t *addresses = callee ? NULL : gt_ptx_scratch(warp)[call->source_count - 1].u64;
    for (uint32_t left = callee ? 0 : lanes, same; left; left &= ~same) {
        unsigned first = gt_ptx_first_lane(left);
        same = 0;
        GT_PTX_EACH_LANE(lane, left)
            same |= (uint32_t)(addresses[lane] == addresses[first]) << lane;
        enter(warp, op, routine_at(warp, call, first, addresses[first]), same);
    }
    return gt_ptx_warp_take(warp);
}

gt_ptx_group gt_ptx_warp_return(gt_ptx_warp *warp, const gt_ptx_op *op, uint32_t lanes)
{
    const gt_ptx_instruction *in = op->instruction;
    unsigned given = in->source_count - GT_PTX_FIRST_ARGUMENT;
    uint32_t links[GT_PTX_LANES];
    warp->running = (gt_ptx_group){op, lanes};
    memcpy(links, gt_ptx_source(warp, in, GT_PTX_LINK), sizeof links);
    gt_ptx_copy((gt_ptx_lanes *)warp->stack, gt_ptx_source(warp, in, GT_PTX_CALLERS_STACK),
                GT_PTX_WORD, lanes);
    stage(warp, in->sources + GT_PTX_FIRST_ARGUMENT, given);
    for (uint32_t left = lanes, same; left; left &= ~same) {
        uint32_t link = links[gt_ptx_first_lane(left)];
        const gt_ptx_op *site = warp->block->run->program->ops + link;
        const gt_ptx_instruction *call = site->instruction;
        same = 0;
        GT_PTX_EACH_LANE(lane, left)
            same |= (uint32_t)(links[lane] == link) << lane;
        if (saves_registers(call)) {
            GT_PTX_EACH_LANE(lane, same)
                restore_registers(warp, call->routine, lane);
        }
        unstage(warp, call->results, given < call->result_count ? given : call->result_count, same);
        gt_ptx_warp_park(warp, site + 1, same);
    }
    return gt_ptx_warp_take(warp);
}
