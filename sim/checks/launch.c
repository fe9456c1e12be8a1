/* Begins and ends the attempts of a launch, and ends its blocks. */
#include "bounds.h"
#include "clusters.h"
#include "conflicts.h"
#include "footprint.h"
#include "global_usage.h"
#include "order.h"
#include "runtime/module.h"
#include "uninit.h"

/* Each restart teaches the next attempt something, but a kernel may have much to teach. */
enum { MOST_SPECULATIVE_ATTEMPTS = 16 };

static unsigned attempts_made;

static gt_sim_attempt begin_attempt(void)
{
    const gt_sim_checked_launch *launch = gt_sim_checking.launch;
    gt_sim_mode mode = gt_sim_checking.history->mode;
    if (!launch->can_restart || launch->has_unseen_code ||
        attempts_made++ >= MOST_SPECULATIVE_ATTEMPTS)
        mode = GT_SIM_FINAL;
    else if (mode == GT_SIM_PARALLEL && (launch->workers < 2 || launch->grid->cooperative))
        mode = GT_SIM_SERIAL;
    gt_sim_attempt attempt = {mode == GT_SIM_PARALLEL ? launch->workers : 1, mode == GT_SIM_FINAL};
    gt_sim_checking.mode = mode;
    gt_sim_checking.attempt++;
    gt_sim_checking.tracks_order = !launch->has_unseen_code;
    gt_sim_checking.has_released = false;
    gt_sim_checking.has_fenced_system = false;
    gt_sim_restart_requested = false;
    gt_sim_blocks_begin_attempt(attempt.workers);
    return attempt;
}

static void admit_blind_spots(const gt_sim_checked_launch *launch)
{
    static bool has_said;
    if (has_said || gt_sim_modules_are_all_checked())
        return;
    has_said = true;
    gt_sim_admit(launch->has_unseen_code
                     ? "some .cu files of this program were compiled without --sim-checks, so "
                       "races, barriers and uninitialised reads are not checked"
                     : "some .cu files of this program were compiled without --sim-checks, so "
                       "their kernels, and uninitialised reads of global memory, are not checked");
}

/* CUB asks for dependent launches by the GPU that it finds, but compiles its waits only for sm_90
 * and later. No user can mend that. */
static bool starts_early(const gt_sim_checked_launch *launch)
{
    const gt_sim_grid *grid = launch->grid;
    return grid->is_dependent && launch->tells_of_grid_waits && grid->kernel->file &&
           gt_sim_is_users_file(grid->kernel->file);
}

void gt_sim_emit_grid_wait(const gt_sim_lanes *lanes)
{
    lanes->block->is_early = false;
}

gt_sim_attempt gt_sim_emit_launch_begin(const gt_sim_checked_launch *launch)
{
    static gt_sim_table histories;
    gt_sim_checking.launch = launch;
    gt_sim_checking.history = gt_sim_table_ensure(&histories, (uintptr_t)launch->grid->kernel, 0,
                                                  sizeof *gt_sim_checking.history);
    gt_sim_checking.starts_early = starts_early(launch);
    attempts_made = 0;
    admit_blind_spots(launch);
    gt_sim_findings_next_step();
    gt_sim_regions_pin(true);
    return begin_attempt();
}

static void close_block(gt_sim_checked_block *block)
{
    gt_sim_order_close_block(block);
    gt_sim_table_clear(&block->visitors, NULL);
}

void gt_sim_emit_block_end(gt_sim_checked_block *block)
{
    block->has_ended = true;
    gt_sim_clusters_end_block(block);
    for (const gt_sim_checked_block *peer = block->leader; peer; peer = peer->next_peer) {
        if (!peer->has_ended)
            return;
    }
    for (gt_sim_checked_block *peer = block->leader; peer; peer = peer->next_peer) {
        close_block(peer);
        gt_sim_block_retire(peer);
    }
}

bool gt_sim_emit_launch_end(gt_sim_outcome *outcome, gt_sim_attempt *next)
{
    /* Which of several faults comes first must not be a matter of chance. */
    if (outcome->ending == GT_SIM_FAULTED && !gt_sim_must_restart())
        gt_sim_require_mode(GT_SIM_FINAL);
    gt_sim_global_usage_verify();
    gt_sim_conflicts_end_attempt(!gt_sim_must_restart());
    gt_sim_uninit_end_launch();
    gt_sim_bounds_end_launch(outcome);

    bool counts = !gt_sim_must_restart();
    gt_sim_footprint_end_attempt(counts, gt_sim_checking.has_released);
    if (counts)
        gt_sim_global_usage_commit();
    gt_sim_shadows_end_attempt(counts);
    gt_sim_order_end_attempt();
    gt_sim_blocks_end_attempt(close_block);
    gt_sim_sites_end_attempt();
    if (!counts) {
        *outcome = (gt_sim_outcome){.ending = GT_SIM_FINISHED};
        *next = begin_attempt();
        return true;
    }
    gt_sim_checking.launch = NULL;
    gt_sim_regions_pin(false);
    gt_sim_findings_next_step();
    return false;
}
