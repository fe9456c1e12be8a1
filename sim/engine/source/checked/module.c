/* Registers checked files, and runs their launches. Only a program that has one links this. */
#include "runtime/module.h"
#include "access.h"
#include "checks/host_writes.h"
#include "checks/streams/host.h"
#include "hooks.h"
#include "host_access.h"
#include "shared.h"
#include "source/front_end.h"
#include "source/grid.h"
#include "strays.h"
#include "threads.h"
#include "trial.h"

static void on_stop(gt_sim_outcome *outcome)
{
    if (gt_sim_trial_is_running)
        gt_sim_trial_end();
    if (!gt_sim_now.thread)
        return;
    gt_sim_access_pause();
    outcome->is_reported |= gt_sim_threads_explain(outcome);
    gt_sim_strays_place_fault(outcome);
}

static void run_grid(const gt_sim_grid *grid, gt_sim_outcome *outcome)
{
    static const gt_sim_run_hooks hooks = {true, gt_sim_checked_warp, on_stop};
    gt_sim_now.grid = grid;
    gt_sim_now.has_fenced = false;
    gt_sim_now.sees_all = gt_sim_modules_are_all_checked();
    gt_sim_checked_launch launch = {grid, .workers = 1, .has_unseen_code = !gt_sim_now.sees_all,
                                    .clears_shared = true};
    gt_sim_shared_begin_launch(&launch);

    gt_sim_attempt only = gt_sim_emit_launch_begin(&launch);
    gt_sim_grid_run(grid, &hooks, outcome);
    gt_sim_emit_launch_end(outcome, &only);

    gt_sim_strays_end_launch();
    gt_sim_hook_sites_end_launch();
    gt_sim_threads_end_launch();
}

void gt_sim_checked_add_module(int arch)
{
    gt_sim_checks_start();
    gt_sim_host_writes_distrust(); /* gcc does not announce every store */
    gt_sim_module_register(&(gt_sim_module){arch, .is_checked = true});
    gt_sim_source_run = run_grid;
    if (!gt_sim_now.has_checked_module)
        gt_sim_hook_sites_open();
    gt_sim_now.has_checked_module = true;
    gt_sim_stream_host_excuse(gt_sim_is_in_thrust);
}
