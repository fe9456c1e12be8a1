#include "script.h"

const gt_sim_script_line *_Atomic gt_sim_script_of_work;

static gt_sim_script_locator *_Atomic locator;
static _Atomic bool has_kernels;
static _Thread_local gt_sim_script_caller current;

void gt_sim_script_follow(gt_sim_script_locator *locate)
{
    locator = locate;
}

bool gt_sim_script_is_followed(void)
{
    return locator;
}

void gt_sim_script_note_kernels(void)
{
    has_kernels = true;
}

gt_sim_script_caller gt_sim_script_current(void)
{
    return (gt_sim_script_caller){current.line, current.is_direct || (locator && !has_kernels)};
}

void gt_sim_script_set(gt_sim_script_caller caller)
{
    current = caller;
}

gt_sim_script_caller gt_sim_script_locate(void)
{
    gt_sim_script_caller before = current;
    gt_sim_script_locator *locate = locator;
    if (locate && !before.line)
        current = (gt_sim_script_caller){.line = locate()};
    return before;
}
