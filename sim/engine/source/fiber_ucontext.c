/* Fibers for any POSIX system. Each switch makes a system call, so barriers cost about ten times
 * what they do with a switch written for the processor. */
#include "fiber.h"

#include "stacks.h"

#include <stdlib.h>
#include <ucontext.h>

/* Only `resume` is used: it points to a ucontext_t on the suspended stack. */
void gt_sim_fiber_switch(gt_sim_context *from, const gt_sim_context *to)
{
    ucontext_t here;
    from->resume = &here;
    swapcontext(&here, to->resume);
    from->resume = NULL;
}

void gt_sim_fiber_jump(const gt_sim_context *to)
{
    setcontext(to->resume);
    abort();
}

void gt_sim_fiber_start(gt_sim_context *from, void *stack, void (*entry)(void))
{
    ucontext_t fresh;
    getcontext(&fresh);
    fresh.uc_stack.ss_sp = (char *)stack - GT_SIM_STACK_SIZE;
    fresh.uc_stack.ss_size = GT_SIM_STACK_SIZE;
    fresh.uc_link = NULL;
    makecontext(&fresh, entry, 0);
    gt_sim_fiber_switch(from, &(gt_sim_context){.resume = &fresh});
}
