#include "interposers.h"

void gt_sim_interpose_transfers(const gt_sim_transfer_hooks *hooks)
{
    (void)hooks;
}

void gt_sim_interpose_free(void (*hook)(const void *start, size_t size))
{
    (void)hook;
}
