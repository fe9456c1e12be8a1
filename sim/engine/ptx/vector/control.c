/* The handlers of branches, calls and barriers, and of what lanes do together. Each takes the
 * common case, and leaves the others to machine/warp.h. */
#include "simd.h"

#include "machine/block.h"
#include "machine/calls.h"
#include "machine/registers.h"
#include "machine/warp.h"
#include "machine/watch.h"

#define SCHEDULING_HANDLER(name, function)                                                         \
    HANDLER(name)                                                                                  \
    {                                                                                              \
        leave_vectors();                                                                           \
        gt_ptx_group next = function(warp, op, mask);                                              \
        if (next.at)                                                                               \
            GO_TO(next.at, next.lanes);                                                            \
    }
SCHEDULING_HANDLER(call, gt_ptx_warp_call)
SCHEDULING_HANDLER(return_to_caller, gt_ptx_warp_return)
SCHEDULING_HANDLER(exit_some, gt_ptx_warp_exit)
SCHEDULING_HANDLER(meet, gt_ptx_warp_meet)
SCHEDULING_HANDLER(give_way, gt_ptx_warp_give_way)

/* The lanes go on at `op`, where or before which others are ready. */
HANDLER(catch_up)
{
    gt_ptx_group earliest = gt_ptx_warp_take(warp);
    if (earliest.at == op)
        earliest.lanes |= mask;
    else
        gt_ptx_warp_park(warp, op, mask);
    GO_TO(earliest.at, earliest.lanes);
}

INLINE void go_on_at(const gt_ptx_op *op, char *registers, uint32_t mask, gt_ptx_warp *warp)
{
    if (LIKELY((uintptr_t)op < warp->next_ready))
        GO_TO(op, mask);
    else
        HAND_TO(catch_up);
}

HANDLER(jump)
{
    if (op->target > op)
        go_on_at(op->target, registers, mask, warp);
    else if (LIKELY(--warp->fuel >= 0))
        GO_TO(op->target, mask);
    else
        give_way(op->target, registers, mask, warp);
}

static __attribute__((noinline)) void diverge(const gt_ptx_op *op, char *registers, uint32_t mask,
                                              gt_ptx_warp *warp, uint32_t taken)
{
    if (op->target > op) {
        gt_ptx_warp_park(warp, op->target, taken);
        go_on_at(op + 1, registers, mask & ~taken, warp);
    } else {
        gt_ptx_warp_park(warp, op + 1, mask & ~taken);
        jump(op, registers, taken, warp);
    }
}

INLINE void branch_on(uint32_t truths, const gt_ptx_op *op, char *registers, uint32_t mask,
                      gt_ptx_warp *warp)
{
    uint32_t taken = (truths ^ op->inversion) & mask;
    if (!taken)
        go_on_at(op + 1, registers, mask, warp);
    else if (taken != mask)
        diverge(op, registers, mask, warp, taken);
    else if (op->target > op)
        go_on_at(op->target, registers, mask, warp);
    else if (LIKELY(--warp->fuel >= 0))
        GO_TO(op->target, mask);
    else
        give_way(op->target, registers, mask, warp);
}

HANDLER(branch)
{
    branch_on(SLOT(0)->mask, op, registers, mask, warp);
}

#define X(name, type, relation)                                                                    \
    HANDLER(branch_on_##name)                                                                      \
    {                                                                                              \
        uint32_t truths = 0;                                                                       \
        COMPARE(type, SLOT(0), SLOT(1), relation, truths)                                          \
        branch_on(truths, op, registers, mask, warp);                                              \
    }
GT_PTX_COMPARISONS(X)
#undef X

HANDLER(join)
{
    go_on_at(op + 1, registers, mask, warp);
}

HANDLER(leave)
{
    (void)op, (void)registers, (void)mask, (void)warp;
    leave_vectors();
}

/* Goes straight on with the block's next warp, if it has one that is ready. */
INLINE void pass_on(gt_ptx_block *block)
{
    if (!block->ready) {
        leave_vectors();
        return;
    }
    gt_ptx_warp *next = gt_ptx_block_take_warp(block);
    next->running.at->run(next->running.at, next->registers, next->running.lanes, next);
}

HANDLER(exit_lanes)
{
    if (UNLIKELY(mask != warp->alive)) {
        HAND_TO(exit_some);
        return;
    }
    if (warp->fuel != GT_PTX_FULL_TANK)
        gt_ptx_warp_refuel(warp);
    warp->block->alive &= ~warp->bit;
    pass_on(warp->block);
}

HANDLER(block_barrier)
{
    if (UNLIKELY(mask != warp->alive)) {
        HAND_TO(meet);
        return;
    }
    warp->running.at = op + 1;
    warp->running.lanes = mask;
    warp->block->barriers[0].waiting |= warp->bit;
    pass_on(warp->block);
}

HANDLER(poll)
{
    const gt_ptx_instruction *in = op->instruction, *before = in->previous;
    unsigned lane = gt_ptx_first_lane(mask);
    uint64_t seen = gt_ptx_get(warp, in->sources[0], lane);
    if (before->access.size) /* the same value at another address is news */
        seen += gt_ptx_get(warp, before->sources[0], lane) * 0x9e3779b9;
    leave_vectors();
    gt_ptx_warp_poll(warp, op, mask, (uint32_t)(seen ^ seen >> 32));
    NEXT();
}

INLINE bool all_members_are_here(const gt_ptx_lanes *members, uint32_t mask,
                                 const gt_ptx_warp *warp)
{
    if (LIKELY(mask == warp->alive))
        return true;
    uint32_t lacking = 0;
    EACH_CHUNK(lane, WORDS)
        lacking |= words_with(CHUNK(u32, members, lane), warp->alive & ~mask) << lane;
    return !(lacking & mask);
}

HANDLER(warp_barrier)
{
    if (all_members_are_here(SLOT(0), mask, warp))
        NEXT();
    else
        HAND_TO(meet);
}

HANDLER(ballot)
{
    if (!all_members_are_here(SLOT(2), mask, warp)) {
        HAND_TO(meet);
        return;
    }
    u32_chunk results[GT_PTX_LANES / WORDS];
    EACH_CHUNK(lane, WORDS)
        results[lane / WORDS] = CHUNK(u32, SLOT(2), lane) & (SLOT(1)->mask & mask);
    commit_words(SLOT(0), results, mask);
    NEXT();
}

HANDLER(shuffle)
{
    if (!all_members_are_here(SLOT(3), mask, warp)) {
        HAND_TO(meet);
        return;
    }
    /* CUDA leaves the value of an absent lane undefined; GPUs tend to give 0. */
    u32_chunk values[GT_PTX_LANES / WORDS], results[GT_PTX_LANES / WORDS];
    EACH_CHUNK(lane, WORDS)
        values[lane / WORDS] = choose_words(mask, lane, CHUNK(u32, SLOT(1), lane), (u32_chunk){0});
#if defined(__AVX512F__)
    EACH_CHUNK(lane, WORDS)
        results[lane / WORDS] = (u32_chunk)_mm512_permutex2var_epi32(
            (__m512i)values[0], (__m512i)CHUNK(u32, SLOT(2), lane), (__m512i)values[1]);
#elif defined(__AVX2__)
    EACH_CHUNK(lane, WORDS) {
        u32_chunk distances = CHUNK(u32, SLOT(2), lane) * 4;
        results[lane / WORDS] = (u32_chunk)_mm256_blendv_ps(
            (__m256)pick_words((const char *)values, distances, NEARBY_BYTES),
            (__m256)pick_words((const char *)values + NEARBY_BYTES, distances, NEARBY_BYTES),
            (__m256)(distances << 25));
    }
#else
    EACH_OF_32(lane)
        ((any_u32 *)results)[lane] = ((any_u32 *)values)[SLOT(2)->u32[lane] % GT_PTX_LANES];
#endif
    commit_words(SLOT(0), results, mask);
    NEXT();
}

/* If only some lanes are here, the checkers hear of them when they have met the others. */
HANDLER(watch_meeting)
{
    if (mask != warp->alive) {
        meet(op + 1, registers, mask, warp);
        return;
    }
    leave_vectors();
    warp->running = (gt_ptx_group){op, mask};
    gt_ptx_watch_meeting(warp, &warp->running, 1);
    NEXT();
}

/* A speculative attempt need not hear of a shuffle or a vote that names the whole warp. */
HANDLER(watch_exchange)
{
    const gt_ptx_lanes *members =
        op->instruction->operation == GT_PTX_OP_SHUFFLE ? SLOT(3) : SLOT(2);
    u32_chunk common = broadcast(mask);
    EACH_CHUNK(lane, WORDS)
        common &= CHUNK(u32, members, lane);
    if (words_with(~common, GT_PTX_ALL_LANES) || warp->block->run->attempt.is_final)
        HAND_TO(watch_meeting);
    else
        NEXT();
}

HANDLER(watch_exit)
{
    if (mask == warp->alive) {
        leave_vectors();
        warp->running.at = op;
        warp->running.lanes = mask;
        gt_ptx_watch_exit(warp);
    }
    NEXT();
}

HANDLER(watch_barrier)
{
    if (LIKELY(mask == warp->alive && op == warp->block->first_arrival))
        block_barrier(op + 1, registers, mask, warp);
    else
        HAND_TO(watch_meeting);
}

void EXPORTED(gt_ptx_add_control)(gt_ptx_handlers *handlers)
{
    gt_ptx_handler **operations = handlers->operations;
#define X(name, ...) handlers->branches[GT_PTX_OP_##name] = branch_on_##name;
    GT_PTX_COMPARISONS(X)
#undef X
    operations[GT_PTX_OP_BRANCH] = branch;
    operations[GT_PTX_OP_JUMP] = jump;
    operations[GT_PTX_OP_CALL] = call;
    operations[GT_PTX_OP_RETURN] = return_to_caller;
    operations[GT_PTX_OP_EXIT] = exit_lanes;
    operations[GT_PTX_OP_POLL] = poll;
    operations[GT_PTX_OP_COLLECTIVE] = meet;
    operations[GT_PTX_OP_SHUFFLE] = shuffle;
    operations[GT_PTX_OP_BALLOT] = ballot;
    operations[GT_PTX_OP_WARP_BARRIER] = warp_barrier;
    operations[GT_PTX_OP_BLOCK_BARRIER] = block_barrier;
    handlers->watch_meeting = watch_meeting;
    handlers->watch_exchange = watch_exchange;
    handlers->watch_barrier = watch_barrier;
    handlers->watch_exit = watch_exit;
    handlers->join = join;
    handlers->leave = leave;
}
