/* The launch that is being checked, and what its present attempt assumes. See events.h. */
#pragma once

#include "events.h"
#include "policy.h"

typedef enum {
    /* Blocks run on all cores. None may use what another writes. */
    GT_SIM_PARALLEL,
    /* Blocks run on one core. Like the first, it keeps an undo log, keeps records only where
     * it must (see claims.h), and reports nothing. */
    GT_SIM_SERIAL,
    GT_SIM_FINAL,
} gt_sim_mode;

/* What earlier attempts of a kernel have shown. */
typedef struct {
    _Atomic gt_sim_mode mode;
    /* Bit i % 64 is for shared variable i. */
    _Atomic uint64_t updated_shared;  /* it is both loaded and stored between two barriers */
    _Atomic uint64_t recorded_shared; /* claims do not serve for it */
} gt_sim_kernel_history;

GT_SIM_HIDDEN extern struct gt_sim_checking {
    const gt_sim_checked_launch *launch; /* NULL between launches */
    gt_sim_kernel_history *history;
    gt_sim_mode mode;
    unsigned attempt;  /* counts over all launches, from 1 */
    bool tracks_order; /* and so looks for races */
    bool starts_early; /* it is a dependent launch, whose waits are to be checked */
    atomic_bool has_fenced_system;
    atomic_bool has_released; /* a fence or a release of device scope has run */
} gt_sim_checking;

void gt_sim_request_restart(void);
/* Whether the attempt is at least that careful. If not, asks for one that is. */
bool gt_sim_require_mode(gt_sim_mode mode);
/* Whether a finding of device code may be opened now. */
bool gt_sim_may_report(gt_sim_check check);
