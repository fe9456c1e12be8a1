#include "platform/thrust.h"

#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"

const char *gt_thrust_include_dir(gt_arena *arena)
{
    const char *const roots[] = {gt_system_getenv("CUDA_HOME"),
                                 gt_system_getenv("CUDA_PATH"),
                                 gt_system_getenv("CONDA_PREFIX"),
                                 "/usr/local/cuda",
                                 "/opt/cuda",
                                 "/usr/local",
                                 "/usr"};
    for (size_t i = 0; i < 2 * GT_COUNT(roots); i++) {
        const char *root = roots[i / 2];
        const char *dir =
            root ? gt_format(arena, "%s/include%s", root, i % 2 ? "" : "/cccl") : NULL;
        if (dir && gt_fs_is_file(gt_format(arena, "%s/thrust/version.h", dir)))
            return dir;
    }
    return NULL;
}
