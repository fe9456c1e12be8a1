#include "work_observer.h"

#include "core/script.h"

const gt_sim_work_observer *gt_sim_work_checks;

const gt_sim_origin *gt_sim_origin_in_script(void)
{
    if (!gt_sim_work_checks)
        return NULL;
    gt_sim_script_caller before = gt_sim_script_locate();
    const gt_sim_origin *origin = gt_sim_work_checks->origin();
    gt_sim_script_set(before);
    return origin;
}
