#include "blocks.h"

#include "attempt.h"
#include "core/report.h"
#include "written.h"

#include <stdlib.h>
#include <string.h>

/* Blocks take times from their worker in runs, and workers take them in batches. */
#define RUN (GT_SIM_TICK << GT_SIM_RUN_BITS)
#define BATCH (GT_SIM_TICK << GT_SIM_BATCH_BITS)

enum { BATCHES = 1 << (63 - GT_SIM_TIME_SHIFT - GT_SIM_BATCH_BITS) };

uint64_t gt_sim_grid_floor;
uint32_t *gt_sim_time_owners[BATCHES];

static gt_sim_check_worker **workers;
static unsigned worker_count, worker_capacity;
static _Atomic uint64_t batches_taken;

void gt_sim_blocks_begin_attempt(unsigned count)
{
    if (count > worker_capacity)
        workers = gt_sim_realloc(workers, count * sizeof *workers);
    for (; worker_capacity < count; worker_capacity++)
        workers[worker_capacity] = gt_sim_alloc(sizeof **workers);
    worker_count = count;
    batches_taken = 0;
    gt_sim_grid_floor = GT_SIM_TICK;
}

void gt_sim_blocks_end_attempt(void (*close)(gt_sim_checked_block *block))
{
    for (unsigned i = 0; i < worker_count; i++) {
        gt_sim_check_worker *worker = workers[i];
        for (gt_sim_checked_block *block = worker->blocks; block; block = block->next) {
            if (block->leader)
                close(block);
            for (size_t v = 0; v < block->shared_count; v++) {
                if (block->shared[v])
                    gt_sim_region_drop_shadows(block->shared[v]);
            }
            free(block->shared);
        }
        gt_sim_scratch_reset(&worker->scratch);
        *worker = (gt_sim_check_worker){.cached = worker->cached};
    }
}

gt_sim_check_worker *gt_sim_check_worker_at(unsigned index)
{
    return workers[index];
}

uint64_t gt_sim_blocks_granules_owned(void)
{
    uint64_t sum = 0;
    for (unsigned i = 0; i < worker_count; i++) {
        for (const gt_sim_checked_block *block = workers[i]->blocks; block; block = block->next)
            sum += block->claimant.granules_owned;
    }
    return sum;
}

static void take_batch(gt_sim_check_worker *worker)
{
    uint64_t batch = ++batches_taken;
    if (batch >= BATCHES - 1) {
        if (batch == BATCHES - 1)
            gt_sim_admit("a launch has too many blocks and barriers: the rest of it is not checked "
                         "for races");
        gt_sim_checking.tracks_order = false;
        batch = BATCHES - 2;
    }
    gt_sim_time_owners[batch] =
        gt_sim_scratch_take(&worker->scratch, BATCH / RUN * sizeof **gt_sim_time_owners);
    worker->next_time = batch * BATCH;
    worker->end_time = worker->next_time + BATCH;
}

void gt_sim_block_leap(gt_sim_checked_block *block)
{
    gt_sim_check_worker *worker = block->worker;
    if (worker->next_time == worker->end_time)
        take_batch(worker);
    uint64_t time = worker->next_time;
    gt_sim_time_owners[time / BATCH][time % BATCH / RUN] = (uint32_t)block->number;
    if (time != block->run_end)
        block->run_start = time;
    block->now = time;
    block->run_end = worker->next_time = time + RUN;
    block->is_now_used = false;
}

uint64_t gt_sim_block_tick(gt_sim_checked_block *block)
{
    block->now += GT_SIM_TICK;
    block->is_now_used = false;
    if (block->now == block->run_end)
        gt_sim_block_leap(block);
    return block->now;
}

/* When times run out they stand still, so that claims fail and records take over. */
static int32_t next_claim_time(int32_t time)
{
    return time <= INT32_MAX - GT_SIM_CLAIM_TICK ? time + GT_SIM_CLAIM_TICK : time;
}

void gt_sim_block_tick_claims(gt_sim_checked_block *block)
{
    block->claimant.barrier = block->claimant.latest = next_claim_time(block->claimant.latest);
}

void gt_sim_warp_tick_claims(gt_sim_checked_block *block, unsigned warp)
{
    gt_sim_claimant *claimant = &block->claimant;
    claimant->met[warp] = next_claim_time(gt_sim_claiming_warp_of(claimant, warp).met);
    if (claimant->met[warp] > claimant->latest)
        claimant->latest = claimant->met[warp];
}

static void forget_claims(gt_sim_checked_block *block)
{
    block->claimant = (gt_sim_claimant){.granules_owned = block->claimant.granules_owned};
    for (size_t i = 0; i < block->shared_count; i++) {
        const gt_sim_region *region = block->shared[i];
        const gt_sim_shared_claims *claims = region ? region->claims : NULL;
        if (!claims || !claims->writers)
            continue;
        size_t size = gt_sim_claim_count(region->size, claims->shift) * sizeof *claims->writers;
        memset(claims->writers, 0, size);
        memset(claims->readers, 0, size);
    }
}

static void begin_claims(gt_sim_checked_block *block)
{
    if (block->claimant.latest > INT32_MAX / 8)
        forget_claims(block);
    gt_sim_block_tick_claims(block);
    block->claimant.start = block->claimant.barrier;
    block->claimant.first_thread =
        (uint32_t)block->number * block->warp_count * GT_SIM_WARP_SIZE + 1;
}

static unsigned threads_in_block(void)
{
    dim3 size = gt_sim_checking.launch->grid->threads;
    return size.x * size.y * size.z;
}

unsigned gt_sim_checked_block_size(void)
{
    return (threads_in_block() + GT_SIM_WARP_SIZE - 1) / GT_SIM_WARP_SIZE * GT_SIM_WARP_SIZE;
}

static gt_sim_checked_block *idle_block(gt_sim_check_worker *worker)
{
    gt_sim_checked_block *block = worker->idle_blocks;
    if (block) {
        worker->idle_blocks = block->next_idle;
        return block;
    }
    unsigned warps = gt_sim_checked_block_size() / GT_SIM_WARP_SIZE;
    block =
        gt_sim_scratch_take_zeroed(&worker->scratch, sizeof *block + warps * sizeof *block->warps);
    block->worker = worker;
    block->warp_count = warps;
    block->next = worker->blocks;
    return worker->blocks = block;
}

static void place_shared(const gt_sim_checked_block *block, size_t index)
{
    gt_sim_region *region = block->shared[index];
    region->start = block->shared_memory + gt_sim_checking.launch->shared[index].offset;
    gt_sim_written_reset(region);
}

static void join_cluster(gt_sim_checked_block *block, gt_sim_checked_block *peer)
{
    block->leader = peer ? peer->leader : block;
    block->is_in_cluster = peer != NULL;
    block->next_peer = NULL;
    if (!peer)
        return;
    block->next_peer = block->leader->next_peer;
    block->leader->next_peer = block;
    block->leader->is_in_cluster = true;
}

/* The times that an earlier block has left in it are too low to matter. */
gt_sim_checked_block *gt_sim_emit_block_begin(unsigned worker, uint64_t number, void *shared_memory,
                                              gt_sim_checked_block *peer)
{
    gt_sim_checked_block *block = idle_block(workers[worker]);
    block->number = number;
    block->run_end = 0;
    gt_sim_block_leap(block);
    block->start = block->barrier = block->now;
    begin_claims(block);
    block->has_ended = block->has_polled = block->has_spun = block->has_cluster_met = false;
    block->is_early = gt_sim_checking.starts_early;
    block->first_arrival.mask = 0;
    block->skipper = -1;
    join_cluster(block, peer);
    for (unsigned i = 0; i < block->warp_count; i++)
        block->warps[i].exited = block->warps[i].fell_off = block->warps[i].recent_count = 0;
    unsigned tail = threads_in_block() % GT_SIM_WARP_SIZE;
    block->warps[block->warp_count - 1].exited = tail ? UINT32_MAX << tail : 0;
    block->shared_memory = (uintptr_t)shared_memory;
    for (size_t i = 0; i < block->shared_count; i++) {
        if (block->shared[i])
            place_shared(block, i);
    }
    return block;
}

void gt_sim_block_retire(gt_sim_checked_block *block)
{
    block->leader = NULL;
    block->next_idle = block->worker->idle_blocks;
    block->worker->idle_blocks = block;
}

static gt_sim_region *shared_region(gt_sim_checked_block *block, size_t index)
{
    const gt_sim_checked_launch *launch = gt_sim_checking.launch;
    if (index >= block->shared_count) {
        block->shared = gt_sim_realloc(block->shared, launch->shared_count * sizeof *block->shared);
        while (block->shared_count < launch->shared_count)
            block->shared[block->shared_count++] = NULL;
    }
    if (!block->shared[index]) {
        const gt_sim_shared_variable *variable = &launch->shared[index];
        gt_sim_region *region = gt_sim_scratch_take(&block->worker->scratch, sizeof *region);
        *region = (gt_sim_region){.size = variable->size,
                                  .is_shared = true,
                                  .is_dynamic = variable->is_dynamic,
                                  .is_poisoned = !launch->clears_shared,
                                  .variable = (unsigned)index,
                                  .declared = variable->declared,
                                  .name = variable->name};
        block->shared[index] = region;
        place_shared(block, index);
    }
    return block->shared[index];
}

/* An index more often runs past the end than before the start. */
static size_t distance_to(const gt_sim_shared_variable *variable, uintptr_t offset)
{
    if (offset - variable->offset < variable->size)
        return 0;
    ptrdiff_t past = (ptrdiff_t)(offset - variable->offset);
    return past < 0 ? -(size_t)past * 4 : (size_t)past - variable->size + 1;
}

gt_sim_region *gt_sim_block_shared_near(gt_sim_checked_block *block, uintptr_t address)
{
    const gt_sim_checked_launch *launch = gt_sim_checking.launch;
    size_t nearest = 0, least = SIZE_MAX;
    for (size_t i = 0; i < launch->shared_count && least; i++) {
        size_t distance = distance_to(&launch->shared[i], address - block->shared_memory);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return launch->shared_count ? shared_region(block, nearest) : NULL;
}

gt_sim_region *gt_sim_access_region_near(const gt_sim_access *access, uintptr_t address)
{
    return access->target ? gt_sim_block_shared_near(access->target, address)
                          : gt_sim_region_near(address);
}
