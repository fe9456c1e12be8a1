#include "conflicts.h"

#include "core/lock.h"
#include "describe.h"
#include "order.h"
#include "runtime/debugger.h"
#include "written.h"

#include <stdio.h>
#include <string.h>

enum { MOST_UNDECIDED = 64, MOST_COMPARED = 16 };

typedef struct race {
    const gt_sim_region *region;
    size_t offset;
    uint64_t record, earlier;
    const char *excuse, *hint; /* the first makes it minor; either may be NULL */
    gt_sim_site_state *guard;  /* it is none if that site turns out to be a guard */
    struct race *next;
} race;

/* A store whose value is unknown, and which is harmless if it leaves the bytes as they are. */
typedef struct {
    race race;
    size_t size;
    unsigned char before[MOST_COMPARED];
} undecided_store;

/* One for each pair of sites. A minor race waits too, since a worse one may come at its lines. */
static gt_sim_table held_back;
static race *first_held, **held_end = &first_held;

static undecided_store undecided[MOST_UNDECIDED];
static unsigned undecided_count;

static const gt_sim_site *site_of(uint64_t record)
{
    static const gt_sim_site unknown = {.order = GT_SIM_RELAXED};
    const gt_sim_site_state *state = gt_sim_record_site(record);
    return state ? state->site : &unknown;
}

static bool is_in_library_kernel(uint64_t record)
{
    const gt_sim_site_state *state = gt_sim_record_site(record);
    return state && state->is_in_library_kernel;
}

static bool is_async(uint64_t record)
{
    return site_of(record)->flags & GT_SIM_SITE_ASYNC;
}

static gt_sim_check check_for(const race *r)
{
    return is_async(r->earlier)   ? GT_SIM_ASYNC_HAZARD
           : r->region->is_shared ? GT_SIM_SHARED_RACE
                                  : GT_SIM_GLOBAL_RACE;
}

static const char *name_of(uint64_t record)
{
    static const char *const names[2][3] = {
        {"read", "write", "atomic operation"},
        {"asynchronous read", "asynchronous write", "asynchronous reduction"}};
    return names[is_async(record)][gt_sim_record_kind(record)];
}

static gt_sim_place place_of(uint64_t record)
{
    return gt_sim_site_state_place(gt_sim_record_site(record));
}

static const char *hint_for(const race *r)
{
    bool same_warp = gt_sim_record_rank(r->record) / 32 == gt_sim_record_rank(r->earlier) / 32;
    if (r->hint)
        return r->hint;
    if (is_async(r->earlier))
        return "wait for it in the thread that issued it, and then pass a barrier before other "
               "threads use the bytes";
    if (gt_sim_kernel_is_triton() &&
        gt_sim_record_block(r->record) != gt_sim_record_block(r->earlier))
        return "nothing orders the programs of a launch: check that their offsets and masks keep "
               "them apart, use tl.atomic_add or its like, or write to a second tensor";
    if (gt_sim_record_block(r->record) != gt_sim_record_block(r->earlier))
        return "nothing orders blocks within a launch: use atomics, write to a second buffer, or "
               "split the kernel";
    if (gt_sim_kernel_is_triton())
        return "Triton does not order one thread's loads and stores with another's: put "
               "tl.debug_barrier() between the two, or use an atomic if offsets can repeat";
    if (place_of(r->record).line == place_of(r->earlier).line)
        return "if threads update one value, use an atomic; otherwise read, __syncthreads(), and "
               "then write";
    return same_warp && r->region->is_shared
               ? "put __syncthreads() between the two, or __syncwarp() if just one warp takes "
                 "part: lanes do not run in step"
               : "put __syncthreads() between the two; between blocks, use a second buffer or "
                 "atomics";
}

static void describe(gt_sim_finding *finding, const race *r)
{
    const gt_sim_site_state *site = gt_sim_record_site(r->record);
    const char *earlier = name_of(r->earlier);
    if (r->earlier & GT_SIM_RECORD_PENDING)
        gt_sim_finding_say(finding, "this %s comes before the wait for an %s, at offset %zu of %s",
                           name_of(r->record), earlier, r->offset,
                           gt_sim_region_name(r->region).text);
    else
        gt_sim_finding_say(finding, "this %s races with another thread's %s, at offset %zu of %s",
                           name_of(r->record), earlier, r->offset,
                           gt_sim_region_name(r->region).text);
    gt_sim_finding_add_thread(finding, gt_sim_record_block(r->record),
                              gt_sim_record_rank(r->record), site ? site->site : NULL,
                              site ? site->stack : NULL);
    char other[160];
    snprintf(
        other, sizeof other, "the other %s: %s,", earlier,
        gt_sim_full_name(gt_sim_record_block(r->earlier), gt_sim_record_rank(r->earlier)).text);
    gt_sim_finding_point(finding, other, place_of(r->earlier));
    gt_sim_finding_add_origin(finding, r->region);
    if (r->excuse)
        gt_sim_finding_say(finding, "%s", r->excuse);
}

static void report_now(const race *r)
{
    if (!gt_sim_may_report(check_for(r)))
        return;
    gt_sim_site_state *earlier = gt_sim_record_site(r->earlier);
    if (earlier && gt_sim_record_kind(r->record) == GT_SIM_STORE &&
        gt_sim_record_kind(r->earlier) != GT_SIM_STORE)
        earlier->loads_too_early = true;
    gt_sim_finding *finding = (r->excuse ? gt_sim_finding_open_minor : gt_sim_finding_open)(
        check_for(r), place_of(r->record), place_of(r->earlier));
    if (!finding)
        return;
    describe(finding, r);
    gt_sim_finding_close(finding, hint_for(r));
}

static void foresee(const race *r)
{
    if (gt_sim_debugger_is_there())
        gt_sim_finding_foresee(check_for(r), place_of(r->record), place_of(r->earlier));
}

static void report(const race *r)
{
    if (!r->excuse && !r->guard) {
        report_now(r);
        return;
    }
    foresee(r);
    gt_sim_lock();
    race *held =
        gt_sim_table_ensure(&held_back, gt_sim_record_site_number(r->record),
                            2 * gt_sim_record_site_number(r->earlier) + !r->excuse, sizeof *held);
    if (!held->region) {
        *held = *r;
        *held_end = held;
        held_end = &held->next;
    }
    gt_sim_unlock();
}

static void decide_first(unsigned count)
{
    for (const undecided_store *store = undecided; store < undecided + count; store++) {
        const race *r = &store->race;
        if (memcmp((const char *)r->region->start + r->offset, store->before, store->size) != 0)
            report(r);
    }
    undecided_count -= count;
    memmove(undecided, undecided + count, undecided_count * sizeof *undecided);
}

void gt_sim_emit_stores_done(void)
{
    if (undecided_count)
        decide_first(undecided_count);
}

static void decide_later(const race *r, size_t size)
{
    /* The stores of this statement may be still to come, so the newest stay. */
    if (undecided_count == MOST_UNDECIDED)
        decide_first(MOST_UNDECIDED / 2);
    foresee(r);
    undecided_store *store = &undecided[undecided_count++];
    store->race = *r;
    store->size = size < MOST_COMPARED ? size : MOST_COMPARED;
    memcpy(store->before, (const char *)r->region->start + r->offset, store->size);
}

static bool is_same_instruction(const gt_sim_conflict *c)
{
    const gt_sim_access *access = c->access;
    unsigned other = gt_sim_record_rank(c->earlier) % 32;
    uint64_t ignored = (uint64_t)31 << GT_SIM_RANK_SHIFT | GT_SIM_RECORD_AGREED;
    return !((c->record ^ c->earlier) & ~ignored) && other < c->lane &&
           access->by.mask >> other & 1 &&
           gt_sim_lane_address(access, other) == gt_sim_lane_address(access, c->lane);
}

bool gt_sim_conflict_is_rewrite(const gt_sim_access *access, unsigned lane,
                                const gt_sim_region *region)
{
    uintptr_t address = gt_sim_lane_address(access, lane);
    return access->changes && gt_sim_is_all_marked(region, address - region->start, access->size) &&
           !access->changes(access, lane, (const void *)address);
}

static bool stores_same_value(const gt_sim_conflict *c, const race *r)
{
    const gt_sim_access *access = c->access;
    uintptr_t address = gt_sim_lane_address(access, c->lane);
    size_t offset = address - c->region->start;
    if (access->stage != GT_SIM_SYNCHRONOUS)
        return false;
    if (is_same_instruction(c))
        return access->agree && access->agree(access, c->lane, gt_sim_record_rank(c->earlier) % 32);
    if (!gt_sim_is_all_marked(c->region, offset, access->size))
        return false;
    if (!access->is_value_unknown)
        return access->changes && !access->changes(access, c->lane, (const void *)address);
    decide_later(r, offset + access->size - c->offset);
    return true;
}

static bool has_run_lately(const gt_sim_lanes *by, uint32_t lanes, uint64_t record)
{
    const gt_sim_checked_warp *warp = &by->block->warps[by->warp];
    for (unsigned i = 0; i < GT_SIM_RECENT_SITES && i < warp->recent_count; i++) {
        if (warp->recent[i].site_number == gt_sim_record_site_number(record) &&
            warp->recent[i].lanes & lanes)
            return true;
    }
    return false;
}

void gt_sim_conflict_see_guard(const gt_sim_lanes *by, uint64_t load)
{
    gt_sim_site_state *site = gt_sim_record_site(load);
    if (site && !site->is_guard && has_run_lately(by, by->mask, load))
        site->is_guard = true;
}

/* The latest plain load that met an atomic. Other atomics may have kept it out of its cell. */
static _Thread_local struct {
    uint64_t record;
    uintptr_t address;
} last_suspect;

void gt_sim_conflict_see_atomic(const gt_sim_access *access)
{
    unsigned lane = gt_sim_record_rank(last_suspect.record) % GT_SIM_WARP_SIZE;
    if (!last_suspect.record || !(access->by.mask >> lane & 1) ||
        gt_sim_lane_address(access, lane) != last_suspect.address)
        return;
    gt_sim_conflict_see_guard(&access->by, last_suspect.record);
    last_suspect.record = 0;
}

/* A thread that has read a location strongly comes after the strong writes before that read. */
static bool has_been_observed(const gt_sim_conflict *c)
{
    if (!(c->earlier & GT_SIM_RECORD_STRONG) || !(c->earlier & GT_SIM_RECORD_WRITES))
        return false;
    for (int i = 0; i < GT_SIM_CELL_RECORDS; i++) {
        uint64_t read = c->cell[i];
        bool is_last_update =
            i == 0 && gt_sim_record_kind(read) == GT_SIM_ATOMIC &&
            !(site_of(read)->flags & (GT_SIM_SITE_RESULT_UNUSED | GT_SIM_SITE_COMMUTES));
        bool is_poll =
            read & GT_SIM_RECORD_STRONG && gt_sim_record_kind(read) == GT_SIM_LOAD &&
            (site_of(read)->order != GT_SIM_VOLATILE || site_of(read)->flags & GT_SIM_SITE_POLLS);
        if ((is_last_update || is_poll) && read >= gt_sim_grid_floor &&
            (!c->access->target || read >= c->access->target->leader->start) &&
            gt_sim_order_is_before(read, &c->access->by, c->lane))
            return true;
    }
    return false;
}

bool gt_sim_conflict_is_flag(const uint64_t *cell)
{
    for (int i = 1; i < GT_SIM_CELL_RECORDS; i++) {
        if (cell[i] && gt_sim_record_kind(cell[i]) == GT_SIM_LOAD &&
            (cell[i] & GT_SIM_RECORD_AGREED || site_of(cell[i])->flags & GT_SIM_SITE_POLLS))
            return true;
    }
    return false;
}

static bool is_volatile_data(const gt_sim_conflict *c, uint64_t record)
{
    const gt_sim_site *site = site_of(record);
    /* What a block tests once it has waited for a flag is the data that was handed over. */
    bool may_test_flag =
        !c->region->is_shared && !(record == c->record && c->access->by.block->has_spun);
    unsigned flag = GT_SIM_SITE_POLLS | (may_test_flag ? GT_SIM_SITE_BRANCHES : 0);
    return site->order == GT_SIM_VOLATILE && site->kind == GT_SIM_LOAD && !(site->flags & flag) &&
           !(record & GT_SIM_RECORD_AGREED);
}

static bool has_loaded_as_data(const gt_sim_conflict *c)
{
    for (int i = 1; i < GT_SIM_CELL_RECORDS; i++) {
        uint64_t load = c->cell[i];
        if (load >= c->access->by.block->barrier && is_volatile_data(c, load) &&
            gt_sim_record_rank(load) == gt_sim_record_rank(c->record) &&
            gt_sim_record_block(load) == gt_sim_record_block(c->record))
            return true;
    }
    return false;
}

/* By PTX's rules these never race, but data that is merely volatile may be stale or lose updates.
 */
static bool is_volatile_race(const gt_sim_conflict *c, race *r)
{
    if (site_of(c->record)->order != GT_SIM_VOLATILE ||
        site_of(c->earlier)->order != GT_SIM_VOLATILE)
        return false;
    /* Shared data with no flag in sight is rather code that counts on lanes running in step. */
    bool is_hand_over = !c->region->is_shared || c->access->by.block->has_polled;
    if (is_hand_over)
        r->hint = "put __threadfence() between the data and the flag on both sides, or use atomics";
    if (gt_sim_record_kind(c->record) == gt_sim_record_kind(c->earlier))
        return !is_hand_over || has_loaded_as_data(c);
    if (is_hand_over)
        r->excuse =
            "both are volatile, which stops the compiler from reordering them but not the GPU";
    return is_volatile_data(c, c->record) || is_volatile_data(c, c->earlier);
}

static bool is_strong_race(const gt_sim_conflict *c, race *r)
{
    const gt_sim_checked_block *block = c->access->by.block;
    if (gt_sim_scope_includes(site_of(c->record)->scope, block, c->earlier) &&
        gt_sim_scope_includes(site_of(c->earlier)->scope, block, c->earlier))
        return is_volatile_race(c, r);
    r->hint = "the scope of each must include the other thread: use atomics of device scope";
    return true;
}

static bool is_plain_load(uint64_t record)
{
    return !(record & (GT_SIM_RECORD_KIND | GT_SIM_RECORD_STRONG)) && !is_async(record);
}

/* A plain load against an atomic is harmless as the test before an atomic of the thread's own. */
static gt_sim_site_state *possible_guard(const gt_sim_conflict *c)
{
    if (is_plain_load(c->record) && gt_sim_record_kind(c->earlier) == GT_SIM_ATOMIC)
        return gt_sim_record_site(c->record);
    if (is_plain_load(c->earlier) && gt_sim_record_kind(c->record) == GT_SIM_ATOMIC)
        return gt_sim_record_site(c->earlier);
    return NULL;
}

/* Thrust compacts in place: a block overwrites what earlier ones have loaded, once it has seen
 * their relaxed flags. That is a race by the model, which no GPU can lose and no user can mend. */
static bool is_librarys_look_back(const gt_sim_conflict *c)
{
    return c->access->by.block->has_polled && is_plain_load(c->earlier) &&
           is_in_library_kernel(c->earlier) && is_in_library_kernel(c->record);
}

gt_sim_conflict_result gt_sim_conflict_judge(const gt_sim_conflict *c)
{
    const gt_sim_lanes *by = &c->access->by;
    race r = {c->region, c->offset, c->record, c->earlier, .guard = possible_guard(c)};
    if (r.guard && !r.guard->is_guard && is_plain_load(c->record)) {
        last_suspect.record = c->record;
        last_suspect.address = gt_sim_lane_address(c->access, c->lane);
    }
    bool is_foreign = gt_sim_record_block(c->earlier) != (uint32_t)by->block->number;
    if (is_foreign && by->block->has_polled && !is_async(c->earlier))
        r.hint = "a flag or a counter orders blocks only with a release and an acquire of device "
                 "scope: fence between the data and the flag, and pass a barrier before one thread "
                 "signals for its block";
    if (is_foreign && !c->access->target && !gt_sim_require_mode(GT_SIM_SERIAL))
        return GT_SIM_CONFLICT_HANDLED;
    if (c->earlier & GT_SIM_RECORD_PENDING) {
        report(&r);
        return GT_SIM_CONFLICT_HANDLED;
    }
    /* Triton's compiler owns this memory. It lets lanes store sums that differ in the last bit. */
    if (c->region->is_shared && gt_sim_kernel_is_triton())
        return GT_SIM_CONFLICT_HANDLED;
    if (c->record & c->earlier & GT_SIM_RECORD_STRONG ? !is_strong_race(c, &r)
                                                      : has_been_observed(c))
        return GT_SIM_CONFLICT_HANDLED;
    if ((r.guard && r.guard->is_guard) || (is_foreign && is_librarys_look_back(c)) ||
        (c->earlier & GT_SIM_RECORD_AGREED && gt_sim_record_kind(c->record) == GT_SIM_LOAD &&
         (has_run_lately(by, GT_SIM_ALL_LANES, c->earlier) || is_in_library_kernel(c->earlier))))
        return GT_SIM_CONFLICT_HANDLED;
    const char *lockstep = gt_sim_order_lockstep_reason(c->earlier, by, c->lane);
    if (lockstep) {
        r.excuse = lockstep;
        r.hint = "add __syncwarp(), which orders the lanes' accesses";
    }
    if (gt_sim_record_kind(c->record) == GT_SIM_STORE && stores_same_value(c, &r))
        return GT_SIM_CONFLICT_SAME_VALUE;
    report(&r);
    return GT_SIM_CONFLICT_HANDLED;
}

void gt_sim_conflicts_end_attempt(bool counts)
{
    gt_sim_emit_stores_done();
    for (; first_held; first_held = first_held->next) {
        if (counts && (!first_held->guard || !first_held->guard->is_guard))
            report_now(first_held);
    }
    held_end = &first_held;
    gt_sim_table_clear(&held_back, NULL);
}
