/* Fibers for any POSIX system. Each switch makes a system call, so barriers cost about ten times
 * what they do with a switch written for the processor. */
#include "fiber.h"

#include <ucontext.h>

void gt_sim_fiber_switch(gt_sim_context *from, gt_sim_context to)
{
    ucontext_t here;
    *from = &here;
    swapcontext(&here, to);
    *from = NULL;
}

void gt_sim_fiber_start(gt_sim_context *from, void *top, void (*entry)(void), size_t size)
{
    ucontext_t fresh;
    getcontext(&fresh);
    fresh.uc_stack.ss_sp = (char *)top - size;
    fresh.uc_stack.ss_size = size;
    fresh.uc_link = NULL;
    makecontext(&fresh, entry, 0);
    gt_sim_fiber_switch(from, &fresh);
}
