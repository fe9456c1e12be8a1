#include "page_faults.h"

const bool gt_sim_faults_tell_writes = false;

bool gt_sim_pages_protect(void *pages, size_t size, gt_sim_protection protection)
{
    (void)pages, (void)size, (void)protection;
    return false;
}

bool gt_sim_page_faults_catch(gt_sim_fault_verdict (*on_fault)(uintptr_t address, bool is_write),
                              void (*after_step)(void))
{
    (void)on_fault, (void)after_step;
    return false;
}
