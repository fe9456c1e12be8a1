#include "attempt.h"

struct gt_sim_checking gt_sim_checking;
atomic_bool gt_sim_restart_requested;

void gt_sim_request_restart(void)
{
    atomic_store(&gt_sim_restart_requested, true);
}

bool gt_sim_require_mode(gt_sim_mode mode)
{
    if (gt_sim_checking.mode >= mode)
        return true;
    gt_sim_mode known = gt_sim_checking.history->mode;
    while (known < mode &&
           !atomic_compare_exchange_weak(&gt_sim_checking.history->mode, &known, mode))
        continue;
    gt_sim_request_restart();
    return false;
}

bool gt_sim_may_report(gt_sim_check check)
{
    return gt_sim_check_level(check) != GT_SIM_OFF && gt_sim_require_mode(GT_SIM_FINAL);
}

bool gt_sim_emit_side_effect(void)
{
    return gt_sim_require_mode(GT_SIM_FINAL);
}

bool gt_sim_emit_need_for_order(void)
{
    return gt_sim_require_mode(GT_SIM_SERIAL);
}
