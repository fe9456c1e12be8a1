#include "build/python.h"

#include "base/text.h"
#include "platform/system.h"
#include "process/environment.h"

static bool is_set_by_target(gt_arena *arena, const gt_unit *unit, const char *name)
{
    GT_EACH(const gt_word, variable, unit->settings->env) {
        if (gt_text_starts_with(variable->text, gt_format(arena, "%s=", name)))
            return true;
    }
    return false;
}

/* What is compiled for sim must never lie where a run on a GPU would find it. */
static void move_caches(gt_arena *arena, const gt_unit *unit, const char *cache, gt_strings *env)
{
    static const char *const caches[][2] = {{"TORCH_EXTENSIONS_DIR", "torch_extensions"},
                                            {"TORCHINDUCTOR_CACHE_DIR", "torchinductor"}};
    for (size_t i = 0; i < GT_COUNT(caches); i++) {
        if (unit->kind == GT_SIM || !is_set_by_target(arena, unit, caches[i][0]))
            gt_env_set(arena, env, caches[i][0], gt_format(arena, "%s/%s", cache, caches[i][1]));
    }
}

void gt_python_add_variables(gt_arena *arena, const gt_unit *unit, gt_python_folders folders,
                             gt_strings *env)
{
    if (!gt_system_is("linux"))
        return;
    move_caches(arena, unit, folders.cache, env);
    gt_env_unset(arena, env, "GPUTEST_PYTHON_PREFIX");
    if (unit->kind != GT_SIM && !folders.prefix)
        return;
    /* PyTorch would put ccache before our compilers, where it cannot see what they add. */
    gt_env_set(arena, env, "TORCH_NO_COMPILER_WRAPPER", "1");
    gt_env_prepend(arena, env, "PYTHONPATH",
                   gt_format(arena, "%s/sim/python", gt_system_support_dir(arena)));
    gt_env_set(arena, env, "GPUTEST_PYTHON_CACHE", folders.cache);
    /* Our runtime takes most of the room that glibc leaves for the thread-local variables of
     * libraries that are loaded late, and libgomp needs some too. */
    if (unit->kind == GT_SIM)
        gt_env_prepend(arena, env, "GLIBC_TUNABLES", "glibc.rtld.optional_static_tls=16384");
    if (!folders.prefix)
        return;
    gt_env_set(arena, env, "GPUTEST_PYTHON_PREFIX", folders.prefix);
    gt_env_prepend(arena, env, "PATH", gt_format(arena, "%s/bin", folders.prefix));
}

gt_python_folders gt_python_folders_of_tree(gt_arena *arena, const gt_unit *unit, const char *tree)
{
    return (gt_python_folders){
        gt_format(arena, "%s.python", tree),
        gt_unit_is_cmake(unit) ? NULL : gt_format(arena, "%s/.gputest/python", tree)};
}
