/* host-pointer: a kernel uses host memory, or the host uses device memory. */
#include "checker.h"
#include "core/host.h"
#include "gputest/check_calls.h"

#include <string.h>

/* How far a kernel is taken to index from a pointer whose object has no known size. */
enum { REACH = 1 << 20, PAGE = 4096 };

static bool kernels_use_new;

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

static void leave_unchecked(const gt_sim_access *access, uintptr_t start, size_t size)
{
    access->site->start = start;
    access->site->size = size;
    access->site->cells = NULL;
    access->site->words = 0;
}

/* `new` in a kernel takes from the host's heap here, and so do Thrust and our CUB. */
static bool may_be_own_heap(const gt_sim_access *access)
{
    return (kernels_use_new ||
            gt_sim_trace_passes(&access->site->trace, GT_SIM_TRACE_DEPTH, "/gputest/source/cub_") ||
            gt_sim_trace_passes(&access->site->trace, GT_SIM_TRACE_DEPTH, "/thrust/") ||
            gt_sim_trace_passes(&access->site->trace, 1, "/include/c++/")) &&
           !is_an_argument(access->address - REACH, access->address);
}

static bool is_host_only(const gt_sim_access *access)
{
    uintptr_t address = access->address;
    gt_sim_host_memory memory = gt_sim_host_memory_at(address);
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

static bool see_stray(const gt_sim_access *access)
{
    if (access->site && !is_host_only(access))
        return false;
    gt_sim_finding *finding = gt_sim_finding_open_at(GT_SIM_HOST_POINTER, access);
    if (!finding)
        return true;
    gt_sim_name what = gt_sim_access_name(access->size, access->use);
    if (access->site)
        gt_sim_finding_say(finding, "%s of host memory, which a GPU cannot reach", what.text);
    else
        gt_sim_finding_say(finding, "%s of %s, which the host cannot reach", what.text,
                           gt_sim_region_name(access->region).text);
    gt_sim_finding_add_context(finding, access);
    gt_sim_finding_close(finding, access->site
                                      ? "pass memory from cudaMalloc or cudaMallocManaged; "
                                        "so too for pointers inside a struct"
                                      : "copy with cudaMemcpy, or use cudaMallocManaged");
    return true;
}

const gt_sim_checker gt_sim_host_pointer_checker = {.stray = see_stray};
