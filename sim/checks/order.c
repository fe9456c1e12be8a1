#include "order.h"

#include "core/report.h"

#include <stdlib.h>

enum { LANES = 32, WARPS = 32 };

#define TICK (UINT64_C(1) << 32)

/* A fence publishes what came before it to whoever then sees an atomic operation. It is taken to
 * cover its whole warp, and the addresses of the atomics are not compared. Both can only hide a
 * race, and only in a kernel with fences. */
typedef struct {
    uint64_t block; /* the barrier that its last fence came after */
    uint64_t warps[WARPS];
    uint64_t first; /* when its first fence was */
} published;

/* A time in which one block ran. */
typedef struct {
    uint32_t start;
    uint32_t first_turn; /* of the same block */
    uint64_t block_number;
    published *fences; /* in the first turn: to the block, and then to the device; or NULL */
} turn;

/* Floors. Those that an earlier block has left are too low to matter. */
struct gt_sim_block_order {
    uint32_t first_turn;
    uint64_t barrier, last_atomic;
    uint64_t warp_met[WARPS];
    uint64_t warp_knows[WARPS][WARPS];
    uint32_t lane_knows[WARPS][LANES][LANES]; /* times, to halve the size */
};

struct gt_sim_order gt_sim_order;

static gt_sim_block_order *running;
static turn *turns;
static uint32_t turn_count, turn_capacity;

static uint64_t tick(void)
{
    return gt_sim_order.now += TICK;
}

static const turn *turn_of(uint64_t record)
{
    uint32_t low = 0, high = turn_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(turns[middle].start <= record / TICK ? &low : &high) = middle;
    }
    return &turns[turns[low].first_turn];
}

uint64_t gt_sim_block_of(uint64_t record)
{
    return turn_of(record)->block_number;
}

static bool is_before_in_block(uint64_t record)
{
    unsigned own = gt_sim_rank_of(gt_sim_order.stamp), other = gt_sim_rank_of(record);
    unsigned warp = own / LANES;
    if (own == other || record < running->barrier ||
        record < running->warp_knows[warp][other / LANES])
        return true;
    return other / LANES == warp &&
           (record < running->warp_met[warp] ||
            record / TICK < running->lane_knows[warp][own % LANES][other % LANES]);
}

bool gt_sim_is_before(uint64_t record, bool flags_are_unseen)
{
    const turn *first = turn_of(record);
    bool same_block = first == &turns[running->first_turn];
    if (record < gt_sim_order.launch || (same_block && is_before_in_block(record)))
        return true;
    const published *fences = first->fences ? &first->fences[!same_block] : NULL;
    if (!fences || !fences->first)
        return false;
    /* The atomic that follows a fence is itself what others wait for. */
    bool is_published = record < fences->block ||
                        record < fences->warps[gt_sim_rank_of(record) / LANES] ||
                        (record & GT_SIM_ATOMIC && record >= fences->first);
    return is_published && (flags_are_unseen || running->last_atomic >= record / TICK * TICK);
}

bool gt_sim_order_begin_launch(void)
{
    bool starts_again = gt_sim_order.now > UINT64_MAX / 2;
    if (starts_again)
        gt_sim_order.now = 0;
    gt_sim_order.launch = tick();
    return starts_again;
}

void gt_sim_order_end_launch(void)
{
    while (turn_count)
        free(turns[--turn_count].fences);
}

static void begin_turn(gt_sim_block_order *order, uint64_t number)
{
    if (turn_count == turn_capacity) {
        turn_capacity = 2 * turn_capacity + 64;
        turns = gt_sim_realloc(turns, turn_capacity * sizeof *turns);
    }
    gt_sim_order.turn = tick();
    turns[turn_count++] =
        (turn){(uint32_t)(gt_sim_order.now / TICK), order->first_turn, number, NULL};
    running = order;
    gt_sim_order.warps = order->warp_met;
}

void gt_sim_order_begin_block(gt_sim_block_order **order, uint64_t number)
{
    /* Not gt_sim_alloc, which would touch all its pages. */
    if (!*order && !(*order = calloc(1, sizeof **order)))
        gt_sim_fatal("out of memory");
    (*order)->first_turn = turn_count;
    begin_turn(*order, number);
    gt_sim_order.block = running->barrier = gt_sim_order.now;
}

void gt_sim_order_resume_block(gt_sim_block_order *order)
{
    begin_turn(order, 0);
    gt_sim_order.block = order->barrier;
}

void gt_sim_order_pass_barrier(void)
{
    gt_sim_order.block = running->barrier = tick();
}

void gt_sim_order_pass_grid_barrier(void)
{
    gt_sim_order.launch = tick();
}

void gt_sim_order_meet(unsigned warp, unsigned lanes, bool are_all)
{
    if (are_all) {
        running->warp_met[warp] = tick();
        return;
    }
    uint32_t time = (uint32_t)(tick() / TICK), joined[LANES] = {0};
    for (unsigned rest = lanes; rest; rest &= rest - 1) {
        const uint32_t *knows = running->lane_knows[warp][__builtin_ctz(rest)];
        for (unsigned lane = 0; lane < LANES; lane++)
            joined[lane] = knows[lane] > joined[lane] ? knows[lane] : joined[lane];
        joined[__builtin_ctz(rest)] = time;
    }
    for (unsigned rest = lanes; rest; rest &= rest - 1)
        __builtin_memcpy(running->lane_knows[warp][__builtin_ctz(rest)], joined, sizeof joined);
}

void gt_sim_order_meet_warps(unsigned warp, unsigned first, unsigned count)
{
    tick();
    for (unsigned other = first; other < first + count && other < WARPS; other++)
        running->warp_knows[warp][other] = gt_sim_order.now;
}

void gt_sim_order_fence(bool whole_device)
{
    unsigned rank = gt_sim_rank_of(gt_sim_order.stamp);
    published **fences = &turns[running->first_turn].fences;
    if (!*fences)
        *fences = gt_sim_alloc(2 * sizeof **fences);
    tick();
    for (published *scope = *fences; scope <= *fences + whole_device; scope++) {
        scope->block = running->barrier;
        scope->warps[rank / LANES] = gt_sim_order.now;
        if (!scope->first)
            scope->first = gt_sim_order.now;
    }
    gt_sim_order_run(rank);
}

void gt_sim_order_atomic(void)
{
    running->last_atomic = gt_sim_order.now;
}
