#include "strays.h"

#include "core/host.h"
#include "gputest/check_calls.h"
#include "indices.h"
#include "runtime/allocations.h"
#include "shared.h"

#include <string.h>

/* How far a kernel is taken to index from a pointer whose object has no known size. */
enum { REACH = 1 << 20, PAGE = 4096 };

/* The compilers leave twice this much after a variable. */
enum { VARIABLE_REACH = 16 };

static bool kernels_use_new;
static gt_sim_hook_access last_stray;

void gt_sim_check_uses_new(void)
{
    kernels_use_new = true;
}

static bool is_an_argument(uintptr_t first, uintptr_t last)
{
    const gt_sim_grid *grid = gt_sim_now.grid;
    for (size_t at = 0; at + sizeof first <= grid->parameter_size; at += sizeof first) {
        uintptr_t word;
        memcpy(&word, (const char *)grid->parameters + at, sizeof word);
        if (word >= first && word <= last)
            return true;
    }
    return false;
}

/* Device code rightly uses constants, the static variables of its own functions and templates, and
 * the compiler's tables. A plain global variable, or one of main's, can only be the host's. */
static bool is_host_variable(const char *name)
{
    bool is_mangled = strncmp(name, "_Z", 2) == 0;
    return is_mangled ? name[2] == 'L' || strncmp(name, "_ZZ4main", 8) == 0
                      : *name != '_' && !strchr(name, '.') && strncmp(name, "gt_sim", 6) != 0;
}

static void leave_unchecked(const gt_sim_hook_access *access, uintptr_t start, size_t size)
{
    access->site->start = start;
    access->site->size = size;
    access->site->is_checked = false;
}

/* `new` in a kernel takes from the host's heap here, and so do Thrust and our CUB. */
static bool may_be_own_heap(const gt_sim_hook_access *access)
{
    return (kernels_use_new ||
            gt_sim_trace_passes(&access->site->trace, GT_SIM_TRACE_DEPTH, "/gputest/source/cub_") ||
            gt_sim_trace_passes(&access->site->trace, GT_SIM_TRACE_DEPTH, "/thrust/") ||
            gt_sim_trace_passes(&access->site->trace, 1, "/include/c++/")) &&
           !is_an_argument(access->address - REACH, access->address);
}

static bool is_off_limits(const gt_sim_hook_access *access)
{
    uintptr_t address = access->address;
    gt_sim_host_memory memory = gt_sim_host_memory_at(address);
    if (memory.kind == GT_SIM_UNMAPPED)
        return true;
    if (memory.kind == GT_SIM_THREAD_DATA) { /* which holds threadIdx and the like */
        leave_unchecked(access, memory.start, memory.size);
        return false;
    }
    if (memory.kind == GT_SIM_OTHER_DATA) {
        if (!may_be_own_heap(access))
            return true;
        leave_unchecked(access, address / PAGE * PAGE, PAGE);
        return false;
    }
    gt_sim_symbol symbol = gt_sim_symbol_at(address);
    if (!symbol.name)
        symbol = (gt_sim_symbol){"_", address, access->size};
    if (!symbol.size)
        symbol.size = address + access->size - symbol.start;
    if (is_an_argument(symbol.start, address) ||
        (memory.kind == GT_SIM_STATIC_DATA && is_host_variable(symbol.name)))
        return true;
    leave_unchecked(access, symbol.start, symbol.size);
    return false;
}

static bool is_own_memory(uintptr_t address)
{
    const gt_sim_grid *grid = gt_sim_now.grid;
    gt_sim_allocation before_the_checks;
    return address - (uintptr_t)grid->parameters < grid->parameter_size ||
           gt_sim_space_of((const void *)address) != GT_SIM_GLOBAL_SPACE ||
           gt_sim_allocations_find((const void *)address, &before_the_checks);
}

void gt_sim_strays_see(gt_sim_hook_access *access)
{
    bool is_in_arena = gt_sim_arena_holds(access->address);
    if (!access->region && is_own_memory(access->address))
        return;
    if (!access->region && !is_in_arena)
        access->region = gt_sim_region_within(access->address, VARIABLE_REACH);
    /* An index may lead from the site's own buffer into the gap of another. */
    gt_sim_region *own = access->site->region;
    if (own && is_in_arena &&
        (!access->region || (own->is_shared != access->region->is_shared &&
                             !gt_sim_region_holds(access->region, access->address, 1))))
        access->region = own;
    if (gt_sim_indices_see_stray(access)) {
        last_stray = *access;
        return;
    }
    if (!access->region && !is_in_arena && !is_off_limits(access))
        return;
    if (access->region && access->region->is_shared)
        gt_sim_shared_use(access->region);
    gt_sim_access event = gt_sim_event_of(access);
    gt_sim_emit_access(&event);
    last_stray = *access;
}

void gt_sim_strays_place_fault(gt_sim_outcome *outcome)
{
    if (!last_stray.site || outcome->error != cudaErrorIllegalAddress ||
        gt_sim_host_memory_at(last_stray.address).kind != GT_SIM_UNMAPPED)
        return;
    gt_sim_place place = gt_sim_hook_site_place(last_stray.site);
    if (place.file) {
        outcome->file = place.file;
        outcome->line = place.line;
    }
}

void gt_sim_strays_end_launch(void)
{
    last_stray.site = NULL;
}
