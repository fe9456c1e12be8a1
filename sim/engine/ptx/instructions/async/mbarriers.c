/* mbarrier, and cp.async.mbarrier.arrive. To the checkers `init` is a store and every other use a
 * load, so a use that nothing orders after `init` is a race. */
#include "mbarriers.h"

#include "../table.h"
#include "machine/announce.h"
#include "machine/cluster.h"
#include "machine/faults.h"
#include "machine/flights.h"
#include "machine/memory.h"
#include "machine/registers.h"
#include "machine/watch.h"
#include "protocol/causes.h"

enum { MOST = (1 << 20) - 1, VALID = 2 };
enum { ADDRESS, COUNT }; /* sources */

/* The 64 bits of the object, and of the state that an arrival returns. */
typedef union {
    uint64_t bits;
    struct {
        __extension__ uint64_t expected : 20, pending : 20, mark : 2, phase : 1;
        __extension__ int64_t bytes : 21;
    };
} state;

static _Noreturn void misuse(gt_ptx_warp *warp, unsigned lane, const char *what, uint32_t count)
{
    gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_CRASH, "%s, with a count of %u",
                 what, count);
}

static gt_ptx_mbarrier find(gt_ptx_warp *warp, unsigned lane, uint64_t address)
{
    uint32_t offset;
    void *bytes = gt_ptx_shared_address(warp, lane, address, sizeof(state), sizeof(state));
    return (gt_ptx_mbarrier){gt_ptx_owner_of(warp, address, &offset), bytes};
}

/* Returns false if nothing has written the object. `stored` is NULL for a load. */
static bool announce(gt_ptx_warp *warp, unsigned lane, const gt_sim_site *site, uint64_t address,
                     const state *stored)
{
    if (!warp->block->checked)
        return true;
    gt_sim_access access = {
        .by = gt_ptx_watched_lanes(warp, warp->running.at->instruction, 1U << lane),
        .size = sizeof(state)};
    access.by.site = site;
    state values[GT_PTX_LANES];
    if (stored) {
        values[lane] = *stored;
        gt_ptx_set_stored_values(&access, values);
    }
    return !gt_ptx_announce_range(warp, &access, address);
}

gt_ptx_mbarrier gt_ptx_mbarrier_use(gt_ptx_warp *warp, unsigned lane, const gt_sim_site *site,
                                    uint64_t address)
{
    bool is_written = announce(warp, lane, site, address, NULL);
    gt_ptx_mbarrier barrier = find(warp, lane, address);
    if (!is_written || ((state){*barrier.state}).mark != VALID)
        gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_UNINIT_READ,
                     "this mbarrier has not been initialised; initialise it in one thread, and "
                     "synchronise before the others use it");
    return barrier;
}

static bool ends_phase(state next)
{
    return !next.pending && !next.bytes;
}

/* What `by` has done so far is before the end of the phase. It may be NULL. */
static void update(gt_ptx_mbarrier barrier, state next, const gt_sim_lanes *by)
{
    gt_sim_checked_block *checked = barrier.owner->checked;
    if (checked && by)
        gt_sim_emit_arrive(by, checked, (uintptr_t)barrier.state);
    if (ends_phase(next)) {
        next.phase ^= 1;
        next.pending = next.expected;
        if (checked)
            gt_sim_emit_phase_end(checked, (uintptr_t)barrier.state);
    }
    *barrier.state = next.bits;
    barrier.owner->cluster->vain_rounds = 0;
}

void gt_ptx_mbarrier_count_bytes(gt_ptx_mbarrier barrier, const gt_sim_lanes *by, uint32_t size)
{
    state next = {*barrier.state};
    next.bytes -= size;
    update(barrier, next, by);
}

/* Takes the first of `*lanes` out of it, with all others that name the same object. */
static uint32_t take_alike(const gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t *lanes,
                           uint64_t *address)
{
    const uint64_t *addresses = gt_ptx_source(warp, in, ADDRESS)->u64;
    uint32_t alike = 0;
    *address = addresses[gt_ptx_first_lane(*lanes)];
    for (unsigned lane = 0; lane < GT_PTX_LANES; lane++)
        alike |= (uint32_t)(addresses[lane] == *address) << lane;
    alike &= *lanes;
    *lanes &= ~alike;
    return alike;
}

static gt_sim_lanes lanes_of(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    return warp->block->checked ? gt_ptx_watched_lanes(warp, in, mask) : (gt_sim_lanes){0};
}

static void run_init(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    for (uint64_t address; mask;) {
        unsigned lane = gt_ptx_first_lane(take_alike(warp, in, &mask, &address));
        uint32_t count = gt_ptx_source(warp, in, COUNT)->u32[lane];
        if (!count || count > MOST)
            misuse(warp, lane, "an mbarrier must expect from 1 to 1048575 arrivals", count);
        state first = {.expected = count, .pending = count, .mark = VALID};
        announce(warp, lane, &in->site, address, &first);
        *find(warp, lane, address).state = first.bits;
    }
}

static void run_invalidate(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    for (uint64_t address; mask;) {
        unsigned lane = gt_ptx_first_lane(take_alike(warp, in, &mask, &address));
        announce(warp, lane, &in->site, address, NULL);
        *find(warp, lane, address).state = 0;
    }
}

/* The variant of an update. */
enum { ARRIVES = 1, DROPS = 2, EXPECTS = 4, COMPLETES = 8, MUST_NOT_END = 16 };

/* Copies that would have landed by now may be all that keeps an earlier phase from its end. */
static state make_room(gt_ptx_mbarrier barrier, uint32_t arrivals)
{
    while (((state){*barrier.state}).pending < arrivals &&
           gt_ptx_land_one(barrier.owner->cluster, barrier.state))
        continue;
    return (state){*barrier.state};
}

static state apply(gt_ptx_warp *warp, unsigned lane, unsigned variant, state next, uint32_t count)
{
    uint32_t arrivals = !(variant & ARRIVES) ? 0 : variant & EXPECTS ? 1 : count;
    int64_t bytes = next.bytes + (variant & EXPECTS     ? count
                                  : variant & COMPLETES ? -(int64_t)count
                                                        : 0);
    if (bytes > MOST || bytes < -MOST)
        misuse(warp, lane, "an mbarrier cannot wait for more than 1048575 bytes", count);
    if (arrivals > next.pending)
        gt_ptx_fault(warp, lane, cudaErrorIllegalInstruction, GT_CAUSE_BARRIER_DIVERGENCE,
                     "%u more arrive at an mbarrier that expects %u in each phase, of which %u are "
                     "still to come",
                     arrivals, (unsigned)next.expected, (unsigned)next.pending);
    next.bytes = bytes;
    next.pending -= arrivals;
    next.expected -= variant & DROPS ? arrivals : 0;
    if (variant & MUST_NOT_END && ends_phase(next))
        misuse(warp, lane, "an arrival with .noComplete completes its phase", count);
    return next;
}

static void run_update(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    for (uint64_t address; mask;) {
        uint32_t alike = take_alike(warp, in, &mask, &address), untold = 0;
        gt_ptx_mbarrier barrier =
            gt_ptx_mbarrier_use(warp, gt_ptx_first_lane(alike), &in->site, address);
        GT_PTX_EACH_LANE(lane, alike) {
            uint32_t count = gt_ptx_source(warp, in, COUNT)->u32[lane];
            state before = make_room(barrier, in->variant & ARRIVES ? 1 : 0);
            state next = apply(warp, lane, in->variant, before, count);
            if (in->result_count)
                gt_ptx_result(warp, in, 0)->u64[lane] = before.bits;
            untold |= 1U << lane;
            bool tells = in->variant & ARRIVES && (ends_phase(next) || alike >> lane == 1);
            gt_sim_lanes by = tells ? lanes_of(warp, in, untold) : (gt_sim_lanes){0};
            update(barrier, next, tells ? &by : NULL);
            untold = tells ? 0 : untold;
        }
    }
}

static void stall(gt_ptx_warp *warp, uint32_t lanes, state now)
{
    if (warp->block->cluster->vain_rounds >=
        (now.pending ? GT_PTX_DEADLOCK_FOR_ARRIVALS : GT_PTX_DEADLOCK_FOR_BYTES))
        gt_ptx_fault(warp, gt_ptx_first_lane(lanes), cudaErrorLaunchFailure,
                     GT_CAUSE_BARRIER_DIVERGENCE,
                     "this mbarrier's phase can never end: it lacks %u of %u arrivals and %d bytes "
                     "of copies, and every thread that could bring them has ended or waits too",
                     (unsigned)now.pending, (unsigned)now.expected, (int)now.bytes);
    gt_ptx_stall(warp, lanes);
}

/* The second source is the parity of the phase to wait for. */
static void run_test(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    uint32_t odd = gt_ptx_source(warp, in, 1)->mask, *passed = &gt_ptx_result(warp, in, 0)->mask;
    *passed &= ~mask;
    for (uint64_t address; mask;) {
        uint32_t alike = take_alike(warp, in, &mask, &address), done;
        gt_ptx_mbarrier barrier =
            gt_ptx_mbarrier_use(warp, gt_ptx_first_lane(alike), &in->site, address);
        if (barrier.owner != warp->block)
            gt_ptx_fault(warp, gt_ptx_first_lane(alike), cudaErrorIllegalInstruction,
                         GT_CAUSE_CRASH, "a thread can wait only for an mbarrier of its own block");
        while (!(done = alike & (((state){*barrier.state}).phase ? ~odd : odd)) &&
               gt_ptx_land_one(warp->block->cluster, barrier.state))
            continue;
        if (alike & ~done)
            stall(warp, alike & ~done, (state){*barrier.state});
        if (done && warp->block->checked) {
            gt_sim_lanes by = lanes_of(warp, in, done);
            gt_sim_emit_wait(&by, by.block, (uintptr_t)barrier.state);
        }
        *passed |= done;
    }
}

typedef struct {
    gt_ptx_flight flight;
    gt_ptx_mbarrier barrier;
    uint64_t earlier; /* copies of the warp */
} arrival;

static void land_arrival(gt_ptx_flight *flight, uint32_t lanes)
{
    const arrival *a = (arrival *)flight;
    gt_ptx_land_earlier(flight->warp, GT_PTX_COPIES, lanes, a->earlier);
    for (unsigned left = (unsigned)__builtin_popcount(lanes), count; left; left -= count) {
        state next = {*a->barrier.state};
        count = next.pending && next.pending < left ? next.pending : left;
        next.pending -= next.pending ? count : 0;
        update(a->barrier, next, &flight->by);
    }
}

/* The variant is 1 if the barrier's count allows for the arrival already. */
static void run_arrive_after_copies(gt_ptx_warp *warp, const gt_ptx_instruction *in, uint32_t mask)
{
    for (uint64_t address; mask;) {
        uint32_t alike = take_alike(warp, in, &mask, &address);
        gt_ptx_mbarrier barrier =
            gt_ptx_mbarrier_use(warp, gt_ptx_first_lane(alike), &in->site, address);
        state next = {*barrier.state};
        next.pending += in->variant ? 0 : (unsigned)__builtin_popcount(alike);
        *barrier.state = next.bits;
        arrival *a =
            gt_ptx_flight_to_barrier(warp, in, alike, barrier.owner, barrier.state, sizeof *a);
        a->flight.land = land_arrival;
        a->barrier = barrier;
        a->earlier = gt_ptx_waits_of(warp)->queues[GT_PTX_COPIES].issued;
    }
}

static gt_ptx_instruction *emit(gt_ptx_lowering *l, gt_ptx_warp_function *run, unsigned variant)
{
    gt_ptx_instruction *in = gt_ptx_emit_run(l, GT_PTX_OP_GENERAL, run);
    in->variant = variant;
    in->site.kind = run == run_init ? GT_SIM_STORE : GT_SIM_LOAD;
    l->b->program->is_async = true;
    return in;
}

static void expand_plainly(gt_ptx_lowering *l)
{
    emit(l, l->is.form->run, gt_ptx_has(l, "noinc"));
}

static void expand_update(gt_ptx_lowering *l)
{
    unsigned variant = (gt_ptx_has(l, "arrive") ? ARRIVES : 0) |
                       (gt_ptx_has(l, "arrive_drop") ? ARRIVES | DROPS : 0) |
                       (gt_ptx_has(l, "expect_tx") ? EXPECTS : 0) |
                       (gt_ptx_has(l, "complete_tx") ? COMPLETES : 0) |
                       (gt_ptx_has(l, "noComplete") ? MUST_NOT_END : 0);
    if (!l->sources[COUNT] && variant & (EXPECTS | MUST_NOT_END))
        gt_ptx_malformed(l, "needs a count");
    if (!l->sources[COUNT])
        l->sources[COUNT] = WORD(1);
    emit(l, run_update, variant);
}

static void expand_test(gt_ptx_lowering *l)
{
    uint64_t bit = gt_ptx_has(l, "parity") ? 1 : (state){.phase = 1}.bits;
    l->sources[1] = DO(EQ64, DO(AND64, l->sources[1], DWORD(bit)), DWORD(bit));
    l->sources[2] = NULL;
    emit(l, run_test, 0);
}

static uint64_t pending_count(const gt_ptx_instruction *in, const uint64_t *sources)
{
    (void)in;
    return ((state){sources[0]}).pending;
}

#define OWN " shared|shared::cta? b64"
#define ANY " cta|cluster? " GT_PTX_SHARED_SPACES "? b64"

const gt_ptx_form gt_ptx_mbarrier_forms[] = {
    {"mbarrier", "init" OWN, ":au", expand_plainly, .run = run_init},
    {"mbarrier", "inval" OWN, ":a", expand_plainly, .run = run_invalidate},
    {"mbarrier", "arrive|arrive_drop expect_tx|noComplete? release|relaxed?" ANY, "q:au?",
     .expand = expand_update},
    {"mbarrier", "expect_tx|complete_tx relaxed?" ANY, ":au", .expand = expand_update},
    {"mbarrier", "test_wait|try_wait parity? acquire|relaxed? cta|cluster?" OWN, "p:aqu?",
     .expand = expand_test},
    {"mbarrier", "pending_count b64", "u:q", .lane = pending_count},
    {"cp", "async mbarrier arrive noinc?" OWN, ":a", expand_plainly,
     .run = run_arrive_after_copies},
    {0},
};
