#include "host_access.h"

#include "checks/host_writes.h"
#include "checks/streams/host.h"
#include "checks/written.h"
#include "core/lock.h"
#include "current.h"
#include "runtime/queue.h"

/* The bytes that this thread last used rightly, so that a loop over them needs no look-up. */
static _Thread_local struct {
    uintptr_t start;
    size_t size;
    unsigned version;
    bool is_for_thrust;
    gt_sim_region *region;
} allowed;

/* In a large program libbacktrace finds no line for some addresses, so the symbol is asked too. */
static bool is_thrusts_frame(uintptr_t pc)
{
    return gt_sim_trace_passes(&(gt_sim_trace){1, .pcs = {pc}}, 1, "/thrust/") ||
           gt_sim_symbol_starts_with(pc, "_ZN6thrust");
}

/* Thrust's algorithms, and the functors that they call, run on the host here. */
bool gt_sim_is_in_thrust(void)
{
    /* Nothing is inlined in checked code, so a functor's calls can go deeper than a trace. */
    enum { DEEPEST = 256 };
    uintptr_t pcs[DEEPEST];
    unsigned depth = gt_sim_debug_calls(pcs, DEEPEST);
    for (unsigned i = 0; i < depth; i++) {
        if (is_thrusts_frame(pcs[i]))
            return true;
    }
    return false;
}

/* On a GPU an algorithm would wait for its stream, which is not known here. */
static void await_work_for_thrust(void)
{
    static _Thread_local uint64_t seen;
    if (seen == gt_sim_queue_submissions)
        return;
    seen = gt_sim_queue_submissions;
    gt_sim_stream_host_await_all();
}

/* Returns whether the access is allowed. */
static bool look_up(uintptr_t address, size_t size, gt_sim_access_kind kind)
{
    gt_sim_lock();
    gt_sim_region *region = gt_sim_region_near(address);
    bool is_inside = region && !region->is_freed && gt_sim_region_holds(region, address, size);
    if (is_inside && !gt_sim_region_is_for_host(region) && gt_sim_now.has_checked_module &&
        gt_sim_is_in_thrust()) {
        gt_sim_written_mark(region, 0, region->size, true);
        region->host_may_use = true;
    }
    bool is_allowed = is_inside && gt_sim_region_is_for_host(region);
    if (is_allowed) {
        gt_sim_host_writes_begin_use(region);
        allowed.region = region;
        allowed.start = region->start;
        allowed.size = region->size;
        allowed.version = gt_sim_arena.version;
        allowed.is_for_thrust = region->host_may_use;
    } else {
        gt_sim_emit_host_access(address, size, kind);
    }
    gt_sim_unlock();
    return is_allowed;
}

void gt_sim_host_access(uintptr_t address, size_t size, gt_sim_access_kind kind)
{
    size_t offset = address - allowed.start;
    bool is_known = allowed.version == gt_sim_arena.version && offset < allowed.size &&
                    size <= allowed.size - offset;
    if (!is_known && !look_up(address, size, kind))
        return;
    if (kind != GT_SIM_LOAD && allowed.region->tracks_host && allowed.region->unwritten)
        gt_sim_host_writes_see(allowed.region, address, size);
    if (allowed.is_for_thrust)
        await_work_for_thrust();
}
