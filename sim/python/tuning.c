#include "tuning.h"

#include "checks/findings.h"
#include "record/record.h"
#include "runtime/observer.h"

#include <string.h>

void gt_python_copy(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
    if (gt_sim_checks)
        gt_sim_checks->wrote(to, from, size);
}

void gt_python_offer_choices(const gt_sim_script_line *kernel, const char *message, int count)
{
    gt_sim_place at = gt_sim_script_place(kernel);
    if (!gt_sim_checks || gt_sim_check_level(GT_SIM_AUTOTUNE_HAZARD) == GT_SIM_OFF ||
        gt_sim_is_accepted(GT_SIM_AUTOTUNE_HAZARD, at))
        return;
    gt_record record;
    gt_record_start(&record, "choices");
    gt_record_number(&record, "count", count);
    gt_record_text(&record, "cause", GT_CAUSE_AUTOTUNE_HAZARD);
    gt_record_text(&record, "file", at.file);
    gt_record_number(&record, "line", at.line);
    gt_record_text(&record, "hint",
                   "a GPU may choose any configuration, so make the grid, the masks and the loops "
                   "fit each of them");
    gt_record_text(&record, "message", message);
    gt_record_write(&record);
}

void gt_python_report_tuning(const gt_sim_script_line *kernel, const char *message,
                             const char *hint)
{
    gt_sim_finding *finding =
        gt_sim_checks ? gt_sim_finding_open(GT_SIM_AUTOTUNE_HAZARD, gt_sim_script_place(kernel),
                                            (gt_sim_place){0})
                      : NULL;
    if (!finding)
        return;
    gt_sim_finding_say(finding, "%s", message);
    gt_sim_finding_close(finding, hint);
}
