#include "platform/thrust.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"

static void add_root(gt_arena *arena, gt_strings *roots, const char *root)
{
    if (root)
        gt_strings_add(arena, roots, root);
}

/* Where pip puts nvidia-cuda-cccl, or the same for CUDA 12, under a prefix. */
static void add_python_roots(gt_arena *arena, gt_strings *roots, const char *prefix)
{
    if (!prefix)
        return;
    gt_strings names = gt_fs_list(arena, gt_format(arena, "%s/lib", prefix));
    GT_EACH(const char *, name, names) {
        for (int i = 0; i < 4 && gt_text_starts_with(*name, "python3"); i++)
            add_root(arena, roots,
                     gt_format(arena, "%s/lib/%s/%s-packages/nvidia/%s", prefix, *name,
                               i % 2 ? "dist" : "site", i / 2 ? "cuda_cccl" : "cu13"));
    }
}

const char *gt_thrust_include_dir(gt_arena *arena)
{
    const char *conda = gt_system_getenv("CONDA_PREFIX"), *home = gt_system_getenv("HOME");
    gt_strings roots = {0};
    add_root(arena, &roots, gt_system_getenv("CUDA_HOME"));
    add_root(arena, &roots, gt_system_getenv("CUDA_PATH"));
    add_root(arena, &roots, conda);
    GT_STRINGS_ADD(arena, &roots, "/usr/local/cuda", "/opt/cuda");
    add_python_roots(arena, &roots, gt_system_getenv("VIRTUAL_ENV"));
    add_python_roots(arena, &roots, conda);
    const char *python = gt_system_find_program(arena, "python3", NULL);
    add_python_roots(arena, &roots, python ? gt_path_join(arena, python, "../..") : NULL);
    add_python_roots(arena, &roots, "/usr/local");
    add_python_roots(arena, &roots, home ? gt_format(arena, "%s/.local", home) : NULL);
    GT_STRINGS_ADD(arena, &roots, "/usr/local", "/usr");
    for (size_t i = 0; i < 2 * roots.count; i++) {
        const char *dir =
            gt_format(arena, "%s/include%s", roots.items[i / 2], i % 2 ? "" : "/cccl");
        if (gt_fs_is_file(gt_format(arena, "%s/thrust/version.h", dir)))
            return dir;
    }
    return NULL;
}
