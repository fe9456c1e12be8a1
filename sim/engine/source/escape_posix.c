#include "fiber.h"

#include <setjmp.h>
#include <stddef.h>

static GT_SIM_PER_THREAD sigjmp_buf *escape;

void gt_sim_fibers_run(void (*body)(void *), void *data)
{
    sigjmp_buf here;
    escape = &here;
    if (sigsetjmp(here, 0) == 0)
        body(data);
    escape = NULL;
}

void gt_sim_fibers_escape(void)
{
    siglongjmp(*escape, 1);
}
