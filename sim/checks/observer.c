/* Joins the checkers to the runtime. Only a program that has a checked file runs any of this. */
#include "runtime/observer.h"
#include "attempt.h"
#include "core/host.h"
#include "core/lock.h"
#include "core/output.h"
#include "findings.h"
#include "gputest/check_calls.h"
#include "host_writes.h"
#include "launch_errors.h"
#include "leaks.h"
#include "operands.h"
#include "pools/overruns.h"
#include "pools/parts.h"
#include "record/record.h"
#include "runtime/allocations.h"
#include "streams/tasks.h"
#include "written.h"

#include <stdio.h>

static enum { BEFORE_CASES, IN_CASE, BETWEEN_CASES } stage;

static void *take(gt_sim_memory_kind kind, size_t size)
{
    gt_sim_region *region = gt_sim_region_allocate(size, kind == GT_SIM_HEAP_MEMORY);
    if (!region)
        return NULL;
    region->kind = kind;
    gt_sim_written_reset(region);
    gt_sim_trace_host(&region->allocated_by);
    return region->allocated;
}

static bool give(void *start)
{
    gt_sim_region *region = gt_sim_region_near((uintptr_t)start);
    if (!region || region->allocated != start)
        return false;
    gt_sim_trace_host(&region->freed_by);
    if (region->is_annotated)
        gt_sim_parts_remove(region->start, region->size);
    gt_sim_region_free(region);
    return true;
}

static void add(const gt_sim_allocation *allocation)
{
    gt_sim_region *region = gt_sim_region_adopt(allocation->start, allocation->size);
    if (!region)
        return;
    region->kind = allocation->kind;
    gt_sim_trace_host(&region->allocated_by);
}

void gt_sim_emit_variable(void *start, size_t size, const gt_sim_location *declared)
{
    gt_sim_region *region = gt_sim_region_adopt(start, size);
    if (region)
        region->kind = GT_SIM_DEVICE_VARIABLE;
    else
        region = gt_sim_region_near((uintptr_t)start);
    if (region && declared)
        region->declared =
            gt_sim_duplicate(&(gt_sim_site){.location = declared}, sizeof(gt_sim_site));
}

static gt_sim_region *region_in_arena(const void *address)
{
    return gt_sim_arena_holds((uintptr_t)address) ? gt_sim_region_near((uintptr_t)address) : NULL;
}

static void wrote(void *to, const void *from, size_t size)
{
    gt_sim_region *target = region_in_arena(to), *source = region_in_arena(from);
    if (source && source->is_annotated)
        gt_sim_pools_check_copy((uintptr_t)from, size, false);
    if (target && target->is_annotated)
        gt_sim_pools_check_copy((uintptr_t)to, size, true);
    gt_sim_lock();
    if (target)
        gt_sim_host_writes_begin_use(target);
    if (source) {
        gt_sim_host_writes_begin_use(source);
        gt_sim_host_writes_review(source, (uintptr_t)from, size);
    }
    gt_sim_unlock();
    gt_sim_written_copy(target, (uintptr_t)to, source, (uintptr_t)from, size);
}

void gt_sim_check_buffer(void *start, size_t size, bool is_set)
{
    gt_sim_region *region = gt_sim_region_near((uintptr_t)start);
    if (!region)
        return;
    gt_sim_region_drop_shadows(region);
    region->start = (uintptr_t)start;
    region->size = size;
    region->is_poisoned = !is_set;
    region->allocated_by.depth = 0;
    region->case_number--; /* the harness frees it after the case */
    gt_sim_written_reset(region);
    if (is_set)
        gt_sim_written_mark(region, 0, size, true);
}

static void end_case(void)
{
    if (stage != BETWEEN_CASES) {
        gt_sim_launch_errors_report();
        gt_sim_leaks_report();
    }
    gt_sim_findings_end_case();
    stage = BETWEEN_CASES;
}

/* At exit, work that the program has not waited for is left, as on a GPU. */
static void finish_case(void)
{
    gt_sim_stream_checks_end_case();
    end_case();
}

/* What came before belongs to no case: a fixture's memory is not a leak. */
static void begin_case(void)
{
    gt_sim_stream_checks_end_case();
    gt_sim_launch_errors_report();
    gt_sim_findings_end_case();
    gt_sim_arena.case_number++;
    stage = IN_CASE;
}

/* After the program's own destructors, which may free memory.
 * gputest learns of errors from the records; anyone else needs the exit status. */
static void end_program(void)
{
    if (gt_sim_checking.launch)
        return;
    end_case();
    if (gt_sim_findings_have_error() && !gt_record_enabled()) {
        gt_sim_output_flush();
        fflush(NULL);
        gt_sim_exit_now(GT_SIM_EXIT_STATUS);
    }
}

void gt_sim_checks_start(void)
{
    static const gt_sim_observer observer = {
        .take = take,
        .give = give,
        .add = add,
        .wrote = wrote,
        .operand = gt_sim_operand_check,
        .launch_failed = gt_sim_launch_errors_add,
        .error_read = gt_sim_launch_errors_clear,
        .begin_case = begin_case,
        .end_case = finish_case,
    };
    if (gt_sim_checks)
        return;
    gt_sim_policy_read();
    /* A failed assertion may be only the result of a launch that never ran. */
    gt_sim_on_abort(gt_sim_launch_errors_report);
    gt_sim_on_exit(end_program);
    gt_sim_checks = &observer;
    bool finds_races = gt_sim_check_level(GT_SIM_STREAM_RACE) != GT_SIM_OFF;
    gt_sim_stream_checks_start(finds_races);
    gt_sim_allocations_announce();
}
