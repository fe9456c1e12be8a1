#include "base/path.h"
#include "base/text.h"
#include "doctor/parts.h"
#include "platform/fs.h"
#include "platform/system.h"

#include <string.h>

/* Such as "gcc", "gcc-13" or "cl.exe", but not "gcc-ar-13" or "clang-format". */
static const char *family_of(const char *file, gt_compiler_kind *kind)
{
    static const struct {
        const char *name;
        gt_compiler_kind kind;
    } families[] = {{"gcc", GT_C_COMPILER},
                    {"g++", GT_CXX_COMPILER},
                    {"clang", GT_C_COMPILER},
                    {"cl", GT_MSVC},
                    {"nvcc", GT_NVCC}};
    for (size_t i = 0; i < GT_COUNT(families); i++) {
        if (!gt_text_starts_with(file, families[i].name))
            continue;
        const char *rest = file + strlen(families[i].name);
        bool is_version = *rest == '-' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789.")];
        if (!*rest || is_version || strcmp(rest, ".exe") == 0) {
            *kind = families[i].kind;
            return families[i].name;
        }
    }
    return NULL;
}

/* Links to one compiler count once, but each link to ccache stands for a compiler of its own. */
static bool is_new(gt_arena *arena, gt_strings *seen, const char *path, gt_compiler_kind kind)
{
    const char *real = gt_fs_real_path(arena, path);
    if (!real)
        return false;
    const char *key = gt_format(arena, "%s %d %s", real, (int)kind,
                                strstr(gt_path_name(real), "ccache") ? gt_path_name(path) : "");
    uint32_t before = seen->count;
    gt_strings_add_new(arena, seen, key);
    return seen->count > before;
}

static void add_chosen(gt_arena *arena, const char *variable, gt_compiler_kind kind,
                       gt_strings *seen, gt_compilers *all)
{
    const char *name = gt_system_getenv(variable);
    kind = name && gt_compiler_is_cl(arena, name) ? GT_MSVC : kind;
    gt_compiler *compiler = name ? gt_compiler_find(arena, kind, name, variable) : NULL;
    if (compiler && (!compiler->path || is_new(arena, seen, compiler->path, kind)))
        GT_PUSH(arena, all, compiler);
}

gt_compilers gt_discover_compilers(gt_arena *arena)
{
    gt_compilers all = {0};
    gt_strings dirs = gt_system_path_dirs(arena, NULL), seen = {0};
    GT_EACH(const char *, dir, dirs) {
        gt_strings files = gt_fs_list(arena, *dir);
        GT_EACH(const char *, file, files) {
            gt_compiler_kind kind;
            const char *path = family_of(*file, &kind) ? gt_path_join(arena, *dir, *file) : NULL;
            if (path && gt_fs_is_program(path) && is_new(arena, &seen, path, kind))
                GT_PUSH(arena, &all, gt_compiler_find(arena, kind, path, NULL));
        }
    }
    add_chosen(arena, "CC", GT_C_COMPILER, &seen, &all);
    add_chosen(arena, "CXX", GT_CXX_COMPILER, &seen, &all);
    return all;
}

gt_strings gt_discover_toolkits(gt_arena *arena)
{
    static const char *const variables[] = {"CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"};
    static const char *const parents[] = {"/usr/local", "/opt"};
    const char *programs = gt_system_getenv("ProgramFiles");
    gt_strings roots = {0}, found = {0}, seen = {0};
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        if (gt_system_getenv(variables[i]))
            gt_strings_add(arena, &roots, gt_system_getenv(variables[i]));
    }
    for (size_t i = 0; i < GT_COUNT(parents); i++) {
        gt_strings names = gt_fs_list(arena, parents[i]);
        GT_EACH(const char *, name, names) {
            if (gt_text_starts_with(*name, "cuda"))
                gt_strings_add(arena, &roots, gt_path_join(arena, parents[i], *name));
        }
    }
    if (programs) {
        const char *parent = gt_path_join(arena, programs, "NVIDIA GPU Computing Toolkit/CUDA");
        gt_strings versions = gt_fs_list(arena, parent);
        GT_EACH(const char *, version, versions)
            gt_strings_add(arena, &roots, gt_path_join(arena, parent, *version));
    }
    GT_EACH(const char *, root, roots) {
        const char *nvcc =
            gt_system_find_program(arena, gt_path_join(arena, *root, "bin/nvcc"), NULL);
        if (nvcc && is_new(arena, &seen, nvcc, GT_NVCC))
            gt_strings_add(arena, &found, nvcc);
    }
    return found;
}
