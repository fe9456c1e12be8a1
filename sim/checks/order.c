#include "order.h"

#include "attempt.h"
#include "barriers.h"
#include "lanes.h"
#include "runtime/debugger.h"

/* What the writes to one address have released, at each scope, since its last strong store. */
typedef struct {
    gt_sim_fenced released;
    uint64_t owners[GT_SIM_SCOPES];
} location;

/* Who has come to one phase of a named barrier. */
typedef struct {
    uint32_t warps;
    gt_sim_lanes last;
    uint64_t record; /* as if the first of those lanes had made an access */
} party;

typedef struct {
    gt_sim_clock *arrived, *completed;
    party present, previous;
} partial_barrier;

static gt_sim_table global_locations;

static gt_sim_checked_warp *warp_of(const gt_sim_lanes *lanes)
{
    return &lanes->block->warps[lanes->warp];
}

static bool knows_of(const gt_sim_clock *clock, uint64_t record, uint32_t lanes)
{
    return clock && record < gt_sim_clock_get(clock, gt_sim_record_block(record),
                                              gt_sim_record_rank(record) / 32, lanes);
}

static uint32_t lane_of(uint64_t record)
{
    return 1U << gt_sim_record_rank(record) % 32;
}

static bool is_of_block(uint64_t record, const gt_sim_checked_block *block)
{
    return gt_sim_record_block(record) == (uint32_t)block->number;
}

bool gt_sim_order_is_before(uint64_t record, const gt_sim_lanes *by, unsigned lane)
{
    const gt_sim_checked_block *block = by->block;
    const gt_sim_checked_warp *warp = warp_of(by);
    unsigned rank = gt_sim_record_rank(record);
    if (record < gt_sim_grid_floor || record & GT_SIM_RECORD_PENDING)
        return record < gt_sim_grid_floor;
    if (is_of_block(record, block) &&
        (record < block->barrier || rank == gt_sim_lane_rank(by, lane) ||
         (rank / 32 == by->warp && record < warp->met)))
        return true;
    return knows_of(block->knows, record, lane_of(record)) ||
           knows_of(warp->knows[lane], record, lane_of(record));
}

static bool any_lane_knows(const gt_sim_checked_warp *warp, uint64_t record, uint32_t lanes)
{
    for (unsigned lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
        if (knows_of(warp->knows[lane], record, lanes))
            return true;
    }
    return false;
}

bool gt_sim_order_is_before_end(uint64_t record, const gt_sim_checked_block *block)
{
    bool is_known = record < gt_sim_grid_floor || knows_of(block->knows, record, GT_SIM_ALL_LANES);
    for (unsigned i = 0; i < block->warp_count && !is_known; i++)
        is_known = any_lane_knows(&block->warps[i], record, GT_SIM_ALL_LANES);
    return is_known;
}

static bool has_exchanged_since(const gt_sim_checked_warp *warp, unsigned lane, uint64_t record)
{
    return record < warp->exchanged || record < warp->lane_exchanged[lane];
}

const char *gt_sim_order_lockstep_reason(uint64_t record, const gt_sim_lanes *by, unsigned lane)
{
    const gt_sim_checked_warp *warp = warp_of(by);
    unsigned rank = gt_sim_record_rank(record);
    if (is_of_block(record, by->block) && rank / 32 == by->warp)
        return has_exchanged_since(warp, lane, record) &&
                       has_exchanged_since(warp, rank % 32, record)
                   ? "only a shuffle, a vote or the like lies between the two, and that orders no "
                     "memory"
                   : NULL;
    return knows_of(by->block->knows, record, GT_SIM_ALL_LANES) ||
                   any_lane_knows(warp, record, GT_SIM_ALL_LANES)
               ? "only other lanes of the two threads' warps have synchronised"
               : NULL;
}

bool gt_sim_scope_includes(gt_sim_scope scope, const gt_sim_checked_block *block, uint64_t record)
{
    if (scope != GT_SIM_SCOPE_CLUSTER)
        return scope == GT_SIM_SCOPE_DEVICE || is_of_block(record, block);
    for (block = block->leader; block; block = block->next_peer) {
        if (is_of_block(record, block))
            return true;
    }
    return false;
}

static void join_lanes(gt_sim_clock **to, const gt_sim_checked_warp *warp, uint32_t lanes)
{
    const gt_sim_clock *last = NULL;
    GT_SIM_EACH_LANE(lane, lanes) {
        if (warp->knows[lane] != last)
            gt_sim_clock_join(to, warp->knows[lane]);
        last = warp->knows[lane];
    }
}

/* All that happens before any of the lanes now. The caller owns it. */
static gt_sim_clock *snapshot(const gt_sim_lanes *lanes)
{
    gt_sim_checked_block *block = lanes->block;
    gt_sim_clock *clock = gt_sim_clock_make(
        &(gt_sim_clock_seed){(uint32_t)block->number, lanes->warp, lanes->mask, block->barrier,
                             warp_of(lanes)->met, gt_sim_block_fresh_time(block)});
    gt_sim_clock_join(&clock, block->knows);
    join_lanes(&clock, warp_of(lanes), lanes->mask);
    return clock;
}

/* Lanes mostly know the same, and then go on sharing one clock. */
static void acquire(const gt_sim_lanes *by, uint32_t lanes, gt_sim_clock *clock)
{
    gt_sim_clock **knows = warp_of(by)->knows, *before = NULL, *after = NULL;
    if (!clock)
        return;
    by->block->has_clocks = true;
    GT_SIM_EACH_LANE(lane, lanes) {
        if (after && knows[lane] == before) {
            gt_sim_clock_assign(&knows[lane], after);
            continue;
        }
        gt_sim_clock_assign(&before, knows[lane]);
        gt_sim_clock_join(&knows[lane], clock);
        after = knows[lane];
    }
    gt_sim_clock_assign(&before, NULL);
}

static void join_fenced(gt_sim_fenced *to, const gt_sim_fenced *from)
{
    for (int scope = 0; scope < GT_SIM_SCOPES; scope++)
        gt_sim_clock_join(&to->clocks[scope], from->clocks[scope]);
    to->is_sequential |= from->is_sequential;
}

static void clear_fenced(gt_sim_fenced *fenced)
{
    for (int scope = 0; scope < GT_SIM_SCOPES; scope++)
        gt_sim_clock_assign(&fenced->clocks[scope], NULL);
    fenced->is_sequential = false;
}

static bool has_scope(const gt_sim_checked_block *block, int scope)
{
    return scope != GT_SIM_SCOPE_CLUSTER || block->is_in_cluster;
}

/* Adds what the lanes know to `fenced`, at their site's scope and the narrower ones. */
static void cover(gt_sim_fenced *fenced, const gt_sim_lanes *lanes)
{
    gt_sim_clock *clock = snapshot(lanes);
    for (int scope = lanes->site->scope; scope < GT_SIM_SCOPES; scope++) {
        if (has_scope(lanes->block, scope))
            gt_sim_clock_join(&fenced->clocks[scope], clock);
    }
    gt_sim_clock_assign(&clock, NULL);
    if (lanes->site->scope == GT_SIM_SCOPE_DEVICE)
        gt_sim_checking.has_released = true;
}

static bool acquires(gt_sim_memory_order order)
{
    return order == GT_SIM_ACQUIRE || order >= GT_SIM_ACQ_REL;
}

static bool releases(gt_sim_memory_order order)
{
    return order >= GT_SIM_RELEASE;
}

void gt_sim_emit_fence(const gt_sim_lanes *lanes)
{
    const gt_sim_site *site = lanes->site;
    gt_sim_checked_warp *warp = warp_of(lanes);
    lanes->block->has_clocks = true;
    for (int scope = site->scope; scope < GT_SIM_SCOPES && acquires(site->order); scope++)
        acquire(lanes, lanes->mask, warp->observed[scope]);
    if (!releases(site->order))
        return;
    if (site->flags & GT_SIM_SITE_SYSTEM)
        gt_sim_checking.has_fenced_system = true;
    cover(&warp->fenced, lanes);
    warp->fenced.is_sequential |= site->order == GT_SIM_SEQ_CST;
}

static uint64_t owner_at(const gt_sim_checked_block *block, int scope)
{
    return scope == GT_SIM_SCOPE_DEVICE    ? 0
           : scope == GT_SIM_SCOPE_CLUSTER ? block->leader->number
                                           : block->number;
}

static void observe(const gt_sim_lanes *by, uint32_t lanes, const location *at)
{
    const gt_sim_site *site = by->site;
    bool is_legacy = site->kind == GT_SIM_ATOMIC || site->order == GT_SIM_VOLATILE;
    by->block->has_clocks = true;
    for (int scope = site->scope; scope < GT_SIM_SCOPES; scope++) {
        if (at->owners[scope] != owner_at(by->block, scope))
            continue;
        if (acquires(site->order) || (is_legacy && at->released.is_sequential))
            acquire(by, lanes, at->released.clocks[scope]);
        else
            gt_sim_clock_join(&warp_of(by)->observed[scope], at->released.clocks[scope]);
    }
}

static void publish(const gt_sim_lanes *by, const gt_sim_fenced *released, location *at)
{
    if (by->site->kind == GT_SIM_STORE)
        clear_fenced(&at->released);
    for (int scope = by->site->scope; scope < GT_SIM_SCOPES; scope++) {
        if (!released->clocks[scope])
            continue;
        if (at->owners[scope] != owner_at(by->block, scope))
            gt_sim_clock_assign(&at->released.clocks[scope], NULL);
        at->owners[scope] = owner_at(by->block, scope);
        gt_sim_clock_join(&at->released.clocks[scope], released->clocks[scope]);
    }
    at->released.is_sequential |= released->is_sequential;
}

/* Takes the first of `*lanes` out of it, with all others at the same address. */
static uint32_t take_same_address(const gt_sim_access *access, uint32_t *lanes, uintptr_t *address)
{
    uint32_t same = 0;
    *address = gt_sim_lane_address(access, gt_sim_first_lane(*lanes));
    GT_SIM_EACH_LANE(lane, *lanes) {
        if (gt_sim_lane_address(access, lane) != *address)
            break;
        same |= 1U << lane;
    }
    *lanes &= ~same;
    return same;
}

static void see_read(const gt_sim_access *access, uint32_t lanes, const gt_sim_table *locations)
{
    const gt_sim_site *site = access->by.site;
    /* Unless an earlier read has told the thread what it finds there, that is a matter of chance.
     */
    if (site->flags & (GT_SIM_SITE_RESULT_UNUSED | GT_SIM_SITE_COMMUTES) &&
        !(acquires(site->order) && access->by.block->has_polled))
        return;
    access->by.block->has_spun |= (site->flags & GT_SIM_SITE_POLLS) != 0;
    access->by.block->has_polled |=
        site->order != GT_SIM_VOLATILE || site->flags & GT_SIM_SITE_POLLS;
    for (uintptr_t address; lanes && locations->count;) {
        uint32_t same = take_same_address(access, &lanes, &address);
        const location *at = gt_sim_table_get(locations, address, 0);
        if (at)
            observe(&access->by, same, at);
    }
}

static void see_write(const gt_sim_access *access, uint32_t lanes, gt_sim_table *locations)
{
    const gt_sim_lanes *by = &access->by;
    bool ends_sequence = by->site->kind == GT_SIM_STORE && locations->count;
    if (!by->block->has_clocks && !releases(by->site->order) && !ends_sequence)
        return;
    gt_sim_fenced released = {0};
    join_fenced(&released, &by->block->fenced);
    join_fenced(&released, &warp_of(by)->fenced);
    if (releases(by->site->order))
        cover(&released, by);
    bool has_any = released.clocks[GT_SIM_SCOPE_BLOCK] != NULL;
    for (uintptr_t address; lanes && (has_any || ends_sequence);) {
        take_same_address(access, &lanes, &address);
        location *at = has_any ? gt_sim_table_ensure(locations, address, 0, sizeof *at)
                               : gt_sim_table_get(locations, address, 0);
        if (at)
            publish(by, &released, at);
    }
    clear_fenced(&released);
}

void gt_sim_order_see_strong(const gt_sim_access *access, uint32_t lanes)
{
    /* No thread of a parallel attempt reads what a strong write to global memory has left. */
    if (!access->target && gt_sim_checking.mode == GT_SIM_PARALLEL) {
        if (releases(access->by.site->order))
            gt_sim_checking.has_released = true;
        return;
    }
    gt_sim_table *locations = access->target ? &access->target->locations : &global_locations;
    /* The write goes first, since a lane of an atomic may read what another of them has released.
     */
    if (access->by.site->kind != GT_SIM_LOAD)
        see_write(access, lanes, locations);
    if (access->by.site->kind != GT_SIM_STORE)
        see_read(access, lanes, locations);
}

static void clear_lanes(gt_sim_checked_warp *warp)
{
    for (unsigned lane = 0; lane < GT_SIM_WARP_SIZE; lane++) {
        if (warp->knows[lane])
            gt_sim_clock_assign(&warp->knows[lane], NULL);
    }
}

static void pool_clocks(gt_sim_checked_block *block)
{
    gt_sim_clock *observed[GT_SIM_SCOPES] = {0};
    for (gt_sim_checked_warp *warp = block->warps; warp < block->warps + block->warp_count;
         warp++) {
        join_lanes(&block->knows, warp, GT_SIM_ALL_LANES);
        clear_lanes(warp);
        join_fenced(&block->fenced, &warp->fenced);
        clear_fenced(&warp->fenced);
        for (int scope = 0; scope < GT_SIM_SCOPES; scope++)
            gt_sim_clock_join(&observed[scope], warp->observed[scope]);
    }
    for (int scope = 0; scope < GT_SIM_SCOPES; scope++) {
        for (unsigned i = 0; observed[scope] && i < block->warp_count; i++)
            gt_sim_clock_assign(&block->warps[i].observed[scope], observed[scope]);
        gt_sim_clock_assign(&observed[scope], NULL);
    }
}

void gt_sim_emit_barrier_release(gt_sim_checked_block *block)
{
    block->barrier = gt_sim_block_tick(block);
    gt_sim_block_tick_claims(block);
    block->first_arrival.mask = 0;
    gt_sim_debugger_catch_up();
    if (block->has_clocks)
        pool_clocks(block);
}

void gt_sim_emit_grid_barrier_release(void)
{
    if (!gt_sim_require_mode(GT_SIM_SERIAL))
        return;
    gt_sim_grid_floor = gt_sim_check_worker_at(0)->next_time;
    for (gt_sim_checked_block *block = gt_sim_check_worker_at(0)->blocks; block;
         block = block->next) {
        if (!block->leader)
            continue;
        gt_sim_block_leap(block);
        gt_sim_emit_barrier_release(block);
    }
}

static partial_barrier *barrier_at(gt_sim_checked_block *owner, uintptr_t name)
{
    if (name == GT_SIM_CLUSTER_BARRIER)
        owner = owner->leader;
    return gt_sim_table_ensure(&owner->barriers, name, 0, sizeof(partial_barrier));
}

/* A named barrier only counts. So a warp that nothing orders after one phase could as well have
 * been counted in it. */
static void join_party(partial_barrier *state, const gt_sim_lanes *lanes, unsigned number)
{
    gt_sim_checked_block *block = lanes->block;
    const party *previous = &state->previous;
    unsigned lane = gt_sim_first_lane(lanes->mask);
    if (previous->warps && !(previous->warps >> lanes->warp & 1) &&
        !gt_sim_order_is_before(previous->record, lanes, lane) &&
        !gt_sim_order_lockstep_reason(previous->record, lanes, lane))
        gt_sim_barriers_report_shared_number(lanes, &previous->last, number);
    block->is_now_used = true;
    state->present =
        (party){state->present.warps | 1U << lanes->warp, *lanes,
                block->now | (uint64_t)gt_sim_lane_rank(lanes, lane) << GT_SIM_RANK_SHIFT};
}

void gt_sim_emit_arrive(const gt_sim_lanes *lanes, gt_sim_checked_block *owner, uintptr_t barrier)
{
    partial_barrier *state = barrier_at(owner, barrier);
    if (barrier < GT_SIM_CLUSTER_BARRIER)
        join_party(state, lanes, (unsigned)barrier);
    gt_sim_clock *clock = snapshot(lanes);
    gt_sim_clock_join(&state->arrived, clock);
    gt_sim_clock_assign(&clock, NULL);
}

void gt_sim_emit_phase_end(gt_sim_checked_block *owner, uintptr_t barrier)
{
    partial_barrier *state = barrier_at(owner, barrier);
    gt_sim_clock_assign(&state->completed, state->arrived);
    gt_sim_clock_assign(&state->arrived, NULL);
    state->previous = state->present;
    state->present.warps = 0;
    owner->leader->has_cluster_met |= barrier == GT_SIM_CLUSTER_BARRIER;
}

void gt_sim_emit_wait(const gt_sim_lanes *lanes, gt_sim_checked_block *owner, uintptr_t barrier)
{
    acquire(lanes, lanes->mask, barrier_at(owner, barrier)->completed);
}

void gt_sim_emit_warp_barrier(const gt_sim_lanes *lanes)
{
    gt_sim_checked_warp *warp = warp_of(lanes);
    gt_sim_clock *clock = NULL;
    if ((lanes->mask | warp->exited) == GT_SIM_ALL_LANES) {
        warp->met = gt_sim_block_fresh_time(lanes->block);
        gt_sim_warp_tick_claims(lanes->block, lanes->warp);
        if (lanes->block->has_clocks)
            join_lanes(&clock, warp, GT_SIM_ALL_LANES);
    } else {
        clock = snapshot(lanes);
        lanes->block->has_clocks = true;
    }
    GT_SIM_EACH_LANE(lane, clock ? lanes->mask : 0)
        gt_sim_clock_assign(&warp->knows[lane], clock);
    gt_sim_clock_assign(&clock, NULL);
}

void gt_sim_emit_warp_exchange(const gt_sim_lanes *lanes)
{
    gt_sim_checked_warp *warp = warp_of(lanes);
    uint64_t time = gt_sim_block_fresh_time(lanes->block);
    if ((lanes->mask | warp->exited) == GT_SIM_ALL_LANES) {
        warp->exchanged = time;
        return;
    }
    GT_SIM_EACH_LANE(lane, lanes->mask)
        warp->lane_exchanged[lane] = time;
}

static void close_location(void *value)
{
    clear_fenced(&((location *)value)->released);
}

static void close_barrier(void *value)
{
    partial_barrier *barrier = value;
    gt_sim_clock_assign(&barrier->arrived, NULL);
    gt_sim_clock_assign(&barrier->completed, NULL);
}

void gt_sim_order_close_block(gt_sim_checked_block *block)
{
    gt_sim_table_clear(&block->locations, close_location);
    gt_sim_table_clear(&block->barriers, close_barrier);
    if (!block->has_clocks)
        return;
    for (gt_sim_checked_warp *warp = block->warps; warp < block->warps + block->warp_count;
         warp++) {
        clear_lanes(warp);
        clear_fenced(&warp->fenced);
        for (int scope = 0; scope < GT_SIM_SCOPES; scope++)
            gt_sim_clock_assign(&warp->observed[scope], NULL);
    }
    gt_sim_clock_assign(&block->knows, NULL);
    clear_fenced(&block->fenced);
    block->has_clocks = false;
}

void gt_sim_order_end_attempt(void)
{
    gt_sim_table_clear(&global_locations, close_location);
}
