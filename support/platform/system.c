/* What is the same on every system. */
#include "platform/system.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

bool gt_system_is(const char *os)
{
    return strcmp(gt_system_os(), os) == 0;
}

double gt_system_now(void)
{
    return (double)uv_hrtime() * 1e-9;
}

char *gt_system_support_dir(gt_arena *arena)
{
    return gt_path_join(arena, gt_system_program(arena), "../../lib/gputest");
}

const char *gt_system_getenv(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}
