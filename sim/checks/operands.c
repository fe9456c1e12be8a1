#include "operands.h"

#include "core/host.h"
#include "core/lock.h"
#include "describe.h"
#include "runtime/allocations.h"
#include "runtime/module.h"
#include "written.h"

/* Fewer unwritten bytes in a row may be the zeros of a value that unseen code wrote. */
enum { WORD = 4 };

static gt_sim_finding *open_for(gt_sim_check check, const gt_sim_operand_use *use)
{
    gt_sim_trace here;
    if (!use->call)
        gt_sim_trace_host(&here);
    return gt_sim_finding_open(check, gt_sim_trace_place(use->call ? use->call : &here, NULL),
                               (gt_sim_place){0});
}

static bool close_for(gt_sim_finding *finding, const gt_sim_region *region, const char *hint)
{
    if (region)
        gt_sim_finding_add_origin(finding, region);
    gt_sim_finding_close(finding, hint);
    return true;
}

static const char *verb_of(const gt_sim_operand_use *use)
{
    return use->action == GT_SIM_WRITES_WITHIN ? "writes" : "reads";
}

static bool report_host_memory(const gt_sim_operand_use *use)
{
    gt_sim_finding *finding = open_for(GT_SIM_HOST_POINTER, use);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s %s '%s' on the GPU, but it is in host memory", use->function,
                       verb_of(use), use->name);
    return close_for(finding, NULL,
                     "pass memory from cudaMalloc or cudaMallocManaged; for a scalar, check the "
                     "handle's pointer mode");
}

static bool report_device_memory(const gt_sim_operand_use *use, const gt_sim_region *region)
{
    gt_sim_finding *finding = open_for(GT_SIM_HOST_POINTER, use);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s uses '%s' on the host, but it is in %s", use->function,
                       use->name, gt_sim_region_name(region).text);
    return close_for(finding, region,
                     "pass host memory; for a scalar, check the handle's pointer mode");
}

static bool report_freed(const gt_sim_operand_use *use, const gt_sim_region *region)
{
    gt_sim_finding *finding = open_for(GT_SIM_USE_AFTER_FREE, use);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s %s '%s', which is in %s that has been freed", use->function,
                       verb_of(use), use->name, gt_sim_region_name(region).text);
    return close_for(finding, region, "free it after its last use");
}

/* After cudaFree the call fails, but a pool keeps its memory and freed host memory seems pageable.
 */
static bool check_copy(const gt_sim_operand_use *use, const gt_sim_region *region)
{
    if (!region || !region->is_freed || !gt_sim_arena_holds(region->start) ||
        (region->kind == GT_SIM_DEVICE_MEMORY && !region->freed_in))
        return false;
    gt_sim_finding *finding = open_for(GT_SIM_USE_AFTER_FREE, use);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "this call uses %s that has been freed",
                       gt_sim_region_name(region).text);
    return close_for(finding, region, "free it after its last use");
}

static bool report_overrun(const gt_sim_operand_use *use, const gt_sim_region *region)
{
    gt_sim_finding *finding = open_for(GT_SIM_GLOBAL_OOB, use);
    if (!finding)
        return false;
    gt_sim_finding_say(finding, "%s %s '%s' over %zu bytes from offset %lld of %s", use->function,
                       verb_of(use), use->name, use->size,
                       (long long)((uintptr_t)use->start - region->start),
                       gt_sim_region_name(region).text);
    return close_for(finding, region,
                     "check the sizes, strides and leading dimensions against the allocation");
}

static void report_unwritten(const gt_sim_operand_use *use, const gt_sim_region *region,
                             size_t offset)
{
    gt_sim_finding *finding = open_for(GT_SIM_UNINIT_READ, use);
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s reads '%s' at offset %zu of %s, which nothing has written",
                       use->function, use->name, offset, gt_sim_region_name(region).text);
    bool is_operator = use->action == GT_SIM_OPERATOR_COMPUTES_FROM;
    if (is_operator && region->unwritten == region->size)
        gt_sim_finding_downgrade(finding,
                                 "none of it is written, so perhaps only its shape matters");
    close_for(
        finding, region,
        is_operator
            ? "'empty' does not clear memory: have the kernel write every element, or use 'zeros'"
            : "cudaMalloc does not clear memory, and an output is read too unless beta is 0");
}

static void check_written(const gt_sim_operand_use *use, const gt_sim_region *region)
{
    size_t start = (uintptr_t)use->start - region->start, at = 0;
    if (!region->unwritten || region->tracks_host || !gt_sim_modules_are_all_checked() ||
        (region->written && gt_sim_is_all_marked(region, start, use->size)))
        return;
    size_t step = use->size < WORD ? use->size : WORD;
    while (at + step <= use->size && gt_sim_count_unwritten(region, start + at, step) < step)
        at += step;
    if (at + step <= use->size)
        report_unwritten(use, region, start + at);
}

static bool check(const gt_sim_operand_use *use)
{
    uintptr_t start = (uintptr_t)use->start;
    const gt_sim_region *region = gt_sim_region_near(start);
    bool is_held = region && gt_sim_region_holds(region, start, use->size);
    if (use->action == GT_SIM_COPIES)
        return check_copy(use, region);
    if (use->action == GT_SIM_COMPUTES_FROM || use->action == GT_SIM_OPERATOR_COMPUTES_FROM) {
        if (is_held)
            check_written(use, region);
        return false;
    }
    if (use->action == GT_SIM_USES_ON_HOST)
        return is_held && region->kind == GT_SIM_DEVICE_MEMORY && !region->host_may_use &&
               report_device_memory(use, region);
    if (region)
        return region->is_freed
                   ? report_freed(use, region)
                   : !is_held && gt_sim_arena_holds(start) && report_overrun(use, region);
    gt_sim_allocation found;
    return !gt_sim_arena_holds(start) && !gt_sim_allocations_find(use->start, &found) &&
           gt_sim_host_memory_at(start).kind != GT_SIM_UNMAPPED && report_host_memory(use);
}

bool gt_sim_operand_check(const gt_sim_operand_use *use)
{
    gt_sim_lock();
    bool is_reported = check(use);
    gt_sim_unlock();
    return is_reported;
}
