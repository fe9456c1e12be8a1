/* Joins the checkers to the runtime. Only a program that has a checked file links any of this. */
#include "access.h"
#include "core/host.h"
#include "core/output.h"
#include "gputest/check_calls.h"
#include "hooks.h"
#include "record/record.h"
#include "runtime/module.h"
#include "runtime/observer.h"
#include "shared.h"
#include "source/front_end.h"
#include "source/grid.h"
#include "trial.h"
#include "uninit.h"

#include <stdio.h>
#include <string.h>

/* The first that claims a stray access names it. A race may excuse an uninitialised read. */
static const gt_sim_checker *const checkers[] = {
    &gt_sim_index_checker,
    &gt_sim_freed_checker,
    &gt_sim_bounds_checker,
    &gt_sim_host_pointer_checker,
    &gt_sim_alignment_checker,
    &gt_sim_mask_checker,
    &gt_sim_race_checker,
    &gt_sim_uninit_checker,
    &gt_sim_launch_checker,
    &gt_sim_leak_checker,
    NULL,
};

#define EACH_WITH(slot, each)                                                                      \
    for (const gt_sim_checker *const *each = checkers; *each; each++)                              \
        if ((*each)->slot)

bool gt_sim_has_business;

static int checked_modules;
static enum { BEFORE_CASES, IN_CASE, BETWEEN_CASES } stage;

bool gt_sim_checkers_stray(const gt_sim_access *access)
{
    EACH_WITH(stray, each) {
        if ((*each)->stray(access))
            return true;
    }
    return false;
}

void gt_sim_checkers_settle(void)
{
    gt_sim_has_business = false;
    EACH_WITH(settle, each)
        (*each)->settle();
}

static void *take(gt_sim_memory_kind kind, size_t size)
{
    gt_sim_region *region = gt_sim_region_make(size, kind == GT_SIM_HEAP_MEMORY);
    if (!region)
        return NULL;
    region->kind = kind;
    gt_sim_trace_host(&region->made);
    return region->given;
}

static bool give(void *start)
{
    gt_sim_region *region = gt_sim_region_near((uintptr_t)start);
    if (!region || region->given != start)
        return false;
    if (gt_sim_self.block && gt_sim_now.thread) {
        gt_sim_access_pause();
        gt_sim_sites_forget_bytes();
    }
    gt_sim_trace_host(&region->freed);
    gt_sim_region_free(region);
    return true;
}

static void add(const gt_sim_allocation *allocation)
{
    gt_sim_region *region = gt_sim_region_adopt(allocation->start, allocation->size);
    if (!region)
        return;
    region->kind = allocation->kind;
    gt_sim_trace_host(&region->made);
}

static void lend(const void *address)
{
    gt_sim_region *region = gt_sim_region_near((uintptr_t)address);
    if (region && !region->is_freed)
        gt_sim_uninit_mark(region, 0, region->size, true);
}

void gt_sim_check_buffer(void *start, size_t size, bool is_set)
{
    gt_sim_region *region = gt_sim_region_near((uintptr_t)start);
    if (!region)
        return;
    gt_sim_region_unshadow(region);
    region->start = (uintptr_t)start;
    region->size = size;
    region->is_poisoned = !is_set;
    region->made.depth = 0;
    region->owner--; /* the harness frees it after the case */
    if (is_set)
        gt_sim_uninit_mark(region, 0, size, true);
}

/* A fault that follows a stray access has that access's line. */
static void on_stop(gt_sim_outcome *outcome)
{
    if (gt_sim_trial_is_running)
        gt_sim_trial_end();
    if (!gt_sim_now.thread)
        return;
    gt_sim_access_pause();
    EACH_WITH(explain, each)
        outcome->is_reported |= (*each)->explain(outcome);
    gt_sim_access stray = gt_sim_take_last_stray();
    if (stray.site && outcome->error == cudaErrorIllegalAddress &&
        gt_sim_host_memory_at(stray.address).kind == GT_SIM_UNMAPPED &&
        gt_sim_site_place(stray.site).file) {
        outcome->file = gt_sim_site_place(stray.site).file;
        outcome->line = gt_sim_site_place(stray.site).line;
    }
}

static void void_records(void)
{
    gt_sim_lock();
    for (gt_sim_region *region = gt_sim_arena.live; region; region = region->next) {
        if (region->cells)
            memset(region->cells, 0, gt_sim_region_words(region) * sizeof *region->cells);
    }
    gt_sim_unlock();
}

static void admit_blind_spots(void)
{
    static const char message[] =
        "some .cu files of this program were compiled without "
        "--sim-checks, so races, barriers and uninitialised reads are not checked";
    static bool has_said;
    if (!has_said)
        gt_sim_admit(message);
    has_said = true;
}

static void run_grid(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    static const gt_sim_run_hooks hooks = {true, gt_sim_checked_warp, on_stop};
    gt_sim_now.sees_all = gt_sim_modules_are_all_checked();
    if (!gt_sim_now.sees_all)
        admit_blind_spots();
    if (gt_sim_order_begin_launch())
        void_records();
    gt_sim_threads_begin_launch(grid);
    gt_sim_shared_begin_launch(grid->shared);

    gt_sim_grid_run(grid, &hooks, outcome);

    EACH_WITH(end_launch, each)
        (*each)->end_launch();
    gt_sim_take_last_stray();
    gt_sim_sites_end_launch();
    gt_sim_threads_end_launch();
    gt_sim_order_end_launch();
}

static void end_case(void)
{
    if (stage != BETWEEN_CASES) {
        EACH_WITH(end_case, each)
            (*each)->end_case();
    }
    gt_sim_findings_end_case();
    stage = BETWEEN_CASES;
}

/* What came before belongs to no case: a fixture's memory is not a leak. */
static void begin_case(void)
{
    gt_sim_launch_checker.end_case();
    gt_sim_findings_end_case();
    gt_sim_arena.owner++;
    stage = IN_CASE;
}

/* A failed assertion may be only the echo of a launch that never ran. */
static void on_abort(void)
{
    if (gt_sim_trial_is_running)
        gt_sim_trial_end();
    gt_sim_launch_checker.end_case();
}

/* After the program's own destructors, which may free memory.
 * gputest learns of errors from the records; anyone else needs the exit status. */
static void end_program(void)
{
    if (gt_sim_now.grid)
        return;
    end_case();
    if (gt_sim_findings_have_error() && !gt_record_enabled()) {
        gt_sim_output_flush();
        fflush(NULL);
        gt_sim_exit_now(GT_SIM_EXIT_STATUS);
    }
}

void gt_sim_checked_add_module(int arch)
{
    static const gt_sim_observer observer = {
        .take = take,
        .give = give,
        .add = add,
        .wrote = gt_sim_uninit_see_copy,
        .lend = lend,
        .launch_failed = gt_sim_launches_see_failure,
        .error_read = gt_sim_launches_see_error_read,
        .begin_case = begin_case,
        .end_case = end_case,
    };
    gt_sim_module_register(&(gt_sim_module){arch, .is_checked = true});
    gt_sim_source_run = run_grid;
    if (checked_modules++)
        return;
    gt_sim_policy_read();
    gt_sim_sites_open();
    gt_sim_on_abort(on_abort);
    gt_sim_on_exit(end_program);
    gt_sim_checks = &observer;
}
