#include "describe.h"

#include "attempt.h"
#include "blocks.h"
#include "lanes.h"
#include "sites.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CALLERS = 8 };

static void add_index(gt_sim_name *name, const char *what, uint64_t number, dim3 size)
{
    size_t length = strlen(name->text);
    snprintf(name->text + length, sizeof name->text - length, "%s (%u,%u,%u)", what,
             (unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
             (unsigned)(number / size.x / size.y));
}

gt_sim_name gt_sim_thread_name(unsigned rank)
{
    gt_sim_name name = {""};
    add_index(&name, "thread", rank, gt_sim_checking.launch->grid->threads);
    return name;
}

gt_sim_name gt_sim_block_name(uint64_t block)
{
    gt_sim_name name = {""};
    add_index(&name, "block", block, gt_sim_checking.launch->grid->blocks);
    return name;
}

gt_sim_name gt_sim_full_name(uint64_t block, unsigned rank)
{
    gt_sim_name name = gt_sim_block_name(block);
    add_index(&name, ", thread", rank, gt_sim_checking.launch->grid->threads);
    return name;
}

gt_sim_name gt_sim_access_name(size_t size, const gt_sim_site *site)
{
    static const char *const kinds[] = {"read", "write", "atomic update"};
    gt_sim_name name;
    snprintf(name.text, sizeof name.text, "%zu-byte %s", size,
             site->flags & GT_SIM_SITE_OVERWRITES ? "atomic write" : kinds[site->kind]);
    return name;
}

static const char *kind_of(const gt_sim_region *region)
{
    static const char *const kinds[] = {
        [GT_SIM_DEVICE_MEMORY] = "device allocation",
        [GT_SIM_MANAGED_MEMORY] = "managed allocation",
        [GT_SIM_PINNED_MEMORY] = "pinned allocation",
        [GT_SIM_ARRAY_MEMORY] = "CUDA array",
        [GT_SIM_HEAP_MEMORY] = "block of the device heap",
        [GT_SIM_REGISTERED_MEMORY] = "registered host buffer",
        [GT_SIM_MAPPED_MEMORY] = "mapped address range",
        [GT_SIM_DEVICE_VARIABLE] = "__device__ or __constant__ variable",
        [GT_SIM_MANAGED_VARIABLE] = "__managed__ variable",
    };
    return region->is_shared ? "__shared__ variable" : kinds[region->kind];
}

gt_sim_name gt_sim_region_name(const gt_sim_region *region)
{
    gt_sim_name name;
    if (region->is_dynamic)
        snprintf(name.text, sizeof name.text, "the launch's %zu bytes of dynamic shared memory",
                 region->size);
    else
        snprintf(name.text, sizeof name.text, "a %s of %zu bytes", kind_of(region), region->size);
    return name;
}

bool gt_sim_kernel_is_triton(void)
{
    return gt_sim_checking.launch && gt_sim_checking.launch->grid->kernel->is_triton;
}

gt_sim_finding *gt_sim_finding_open_at(gt_sim_check check, const gt_sim_lanes *lanes)
{
    return gt_sim_may_report(check)
               ? gt_sim_finding_open(check, gt_sim_lanes_place(lanes), (gt_sim_place){0})
               : NULL;
}

/* Of a library's frames, only the one that the user called says much. */
static void add_library_call(gt_sim_finding *finding, gt_sim_frames frames,
                             const gt_sim_location *users)
{
    const gt_sim_location *outermost = NULL, *innermost = frames.at;
    for (; frames.at != users; frames = gt_sim_frames_next(frames))
        outermost = frames.at;
    if (outermost && outermost->function && innermost->file)
        gt_sim_finding_say(finding, "inside '%s', at %s:%d", outermost->function, innermost->file,
                           innermost->line);
}

static void add_callers(gt_sim_finding *finding, gt_sim_frames frames)
{
    for (int count = 0; frames.at && count < MOST_CALLERS; count++) {
        const char *function = frames.at->function;
        frames = gt_sim_frames_in_users_code(gt_sim_frames_next(frames));
        char what[128] = "called";
        if (function)
            snprintf(what, sizeof what, "in '%.100s%s', called", function,
                     strlen(function) > 100 ? "..." : "");
        if (frames.at)
            gt_sim_finding_point(finding, what, gt_sim_place_at(frames.at->file, frames.at->line));
    }
}

void gt_sim_finding_add_thread(gt_sim_finding *finding, uint64_t block, unsigned rank,
                               const gt_sim_site *site, const gt_sim_call_stack *stack)
{
    gt_sim_finding_say(finding, "in kernel '%s', %s", gt_sim_checking.launch->grid->kernel->name,
                       gt_sim_full_name(block, rank).text);
    gt_sim_frames all = gt_sim_frames_of(site, stack), users = gt_sim_frames_in_users_code(all);
    add_library_call(finding, all, users.at);
    add_callers(finding, users);
}

void gt_sim_finding_add_lane(gt_sim_finding *finding, const gt_sim_lanes *lanes, unsigned lane)
{
    gt_sim_finding_add_thread(finding, lanes->block->number, gt_sim_lane_rank(lanes, lane),
                              lanes->site, lanes->stack);
}

void gt_sim_finding_add_origin(gt_sim_finding *finding, const gt_sim_region *region)
{
    bool is_variable = region->is_shared || region->kind >= GT_SIM_DEVICE_VARIABLE;
    if (region->name)
        gt_sim_finding_say(finding, "the variable is '%s'", region->name);
    gt_sim_finding_point(finding, is_variable ? "declared" : "allocated",
                         region->declared ? gt_sim_site_place(region->declared, NULL)
                                          : gt_sim_trace_place(&region->allocated_by, NULL));
    if (region->is_freed)
        gt_sim_finding_point(finding, "freed", gt_sim_trace_place(&region->freed_by, NULL));
}
