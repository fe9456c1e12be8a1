#include "sanitize/tool.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"

#include <stdlib.h>
#include <string.h>

#define NAME "compute-sanitizer"

static const char *find(gt_arena *arena, const gt_compiler *nvcc)
{
    const char *path = gt_system_find_program(arena, NAME, NULL);
    const char *real = nvcc && nvcc->path ? gt_fs_real_path(arena, nvcc->path) : NULL;
    return path || !real ? path : gt_system_find_program(arena, NAME, gt_path_dir(arena, real));
}

const char *gt_sanitizer_require(gt_arena *arena, gt_plan *plan)
{
    const char *path = find(arena, plan->machine->nvcc);
    gt_cause missing = {GT_CAUSE_COMMAND_MISSING,
                        "--sanitize needs " NAME ", which is not on PATH or beside nvcc",
                        .hint = "install the CUDA toolkit's package cuda-sanitizer"};
    GT_EACH(gt_job, job, plan->jobs) {
        if (!path && job->unit->kind == GT_CUDA)
            gt_job_settle(arena, job, GT_ERROR, missing);
    }
    return path;
}

gt_strings gt_sanitizer_command(gt_arena *arena, const char *program, const char *tool)
{
    gt_strings argv = {0};
    /* By default it fails a program that never starts CUDA, some versions watch no children, and
     * 100 harmless entries, such as failed calls that the program handles, hide all later ones. */
    GT_STRINGS_ADD(arena, &argv, program, "--tool", tool, "--require-cuda-init", "no",
                   "--target-processes", "all", "--print-limit", "10000");
    if (strcmp(tool, "memcheck") == 0)
        GT_STRINGS_ADD(arena, &argv, "--leak-check", "full", "--track-stream-ordered-races", "all");
    return argv;
}

void gt_sanitizer_extend_timeouts(gt_arena *arena, gt_strings *env)
{
    const char *own = gt_env_get(*env, "CK_TIMEOUT_MULTIPLIER");
    double multiplier = own && *own ? strtod(own, NULL) : 1;
    gt_env_set(arena, env, "CK_TIMEOUT_MULTIPLIER",
               gt_format(arena, "%g", multiplier * GT_SANITIZER_SLOWDOWN));
}
