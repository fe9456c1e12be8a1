#include "process/hide.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/environment.h"

static bool is_hidden(gt_arena *arena, gt_strings hidden, const char *path)
{
    const char *program = gt_system_program_name(arena, path);
    GT_EACH(const char *, name, hidden) {
        if (gt_path_equal(gt_system_program_name(arena, *name), program))
            return true;
    }
    return false;
}

static bool holds_any(gt_arena *arena, const char *dir, gt_strings names)
{
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        if (gt_fs_stat(path).kind != GT_FS_MISSING || gt_system_find_program(arena, path, NULL))
            return true;
    }
    return false;
}

static const char *mirror(gt_mirrors *mirrors, gt_arena *arena, const char *dir, gt_strings hidden,
                          gt_error *err)
{
    dir = gt_path_join(arena, mirrors->root, dir);
    const char *key = gt_format(arena, "%s\n%s", dir, gt_strings_join(arena, hidden, "\n"));
    const char *copy = gt_map_get(&mirrors->made, key);
    if (copy)
        return copy;
    copy = gt_format(mirrors->arena, "%s/%zu", mirrors->dir, mirrors->made.count);
    if (!gt_fs_make_dirs(copy, err))
        return NULL;
    gt_strings names = gt_fs_list(arena, dir);
    GT_EACH(const char *, name, names) {
        const char *path = gt_format(arena, "%s/%s", dir, *name);
        if (!is_hidden(arena, hidden, *name) && !gt_fs_is_dir(path) &&
            !gt_fs_link(path, gt_format(arena, "%s/%s", copy, *name), err))
            return NULL;
    }
    gt_map_put(mirrors->arena, &mirrors->made, gt_arena_strdup(mirrors->arena, key), copy);
    return copy;
}

/* Build tools also find compilers through these. */
static void drop_pointers(gt_arena *arena, gt_strings hidden, gt_strings *env)
{
    static const char *const variables[] = {"CC", "CXX", "CUDACXX", "CUDAHOSTCXX", "NVCC"};
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        const char *value = gt_env_get(*env, variables[i]);
        if (value && is_hidden(arena, hidden, value))
            gt_env_unset(arena, env, variables[i]);
    }
    if (is_hidden(arena, hidden, "nvcc"))
        GT_STRINGS_ADD(arena, env, "CUDACXX", "CUDA_HOME", "CUDA_PATH");
}

bool gt_hide_programs(gt_mirrors *mirrors, gt_arena *arena, gt_strings programs, gt_strings *env,
                      gt_error *err)
{
    if (!programs.count)
        return true;
    gt_strings dirs = gt_system_path_dirs(arena, gt_env_get(*env, "PATH"));

    GT_EACH(const char *, dir, dirs) {
        if (holds_any(arena, *dir, programs))
            *dir = mirror(mirrors, arena, *dir, programs, err);
        if (!*dir)
            return false;
    }
    gt_env_set(arena, env, "PATH", gt_system_path_value(arena, dirs));
    drop_pointers(arena, programs, env);
    return true;
}
