#include "build/python.h"

#include "base/text.h"
#include "platform/system.h"
#include "process/environment.h"

void gt_python_add_variables(gt_arena *arena, const char *cache, gt_strings *env)
{
    if (!gt_system_is("linux"))
        return;
    const char *ours = gt_format(arena, "%s/sim/python", gt_system_support_dir(arena));
    const char *rest = gt_env_get(*env, "PYTHONPATH");
    gt_env_set(arena, env, "PYTHONPATH",
               rest && *rest ? gt_format(arena, "%s:%s", ours, rest) : ours);
    gt_env_set(arena, env, "GPUTEST_PYTHON_CACHE", cache);
}
