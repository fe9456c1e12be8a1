#include "build/in_copy.h"

#include "base/path.h"
#include "base/text.h"
#include "build/copy.h"
#include "build/wrappers.h"
#include "platform/fs.h"
#include "process/environment.h"
#include "process/hide.h"

#include <string.h>

static void prepend(gt_arena *arena, gt_strings *env, const char *name, const char *dir)
{
    const char *rest = gt_env_get(*env, name);
    gt_env_set(arena, env, name, rest && *rest ? gt_format(arena, "%s:%s", dir, rest) : dir);
}

/* Unless they are told, PyTorch's extensions and CMake ask the driver what to build for. */
static void name_archs(gt_arena *arena, const gt_tree *tree, gt_strings *env)
{
    gt_strings dotted = {0}, plain = {0};
    GT_EACH(const char *const, arch, tree->adds.archs) {
        const char *number = *arch + strcspn(*arch, "0123456789");
        int major = (int)strspn(number, "0123456789") - 1;
        bool is_ptx = gt_text_starts_with(*arch, "compute_");
        gt_strings_add(arena, &plain, gt_format(arena, "%s%s", number, is_ptx ? "-virtual" : ""));
        gt_strings_add(
            arena, &dotted,
            gt_format(arena, "%.*s.%s%s", major, number, number + major, is_ptx ? "+PTX" : ""));
    }
    if (!gt_env_get(*env, "TORCH_CUDA_ARCH_LIST"))
        gt_env_set(arena, env, "TORCH_CUDA_ARCH_LIST", gt_strings_join(arena, dotted, ";"));
    if (!gt_env_get(*env, "CUDAARCHS"))
        gt_env_set(arena, env, "CUDAARCHS", gt_strings_join(arena, plain, ";"));
}

/* The changes that put the scripts in the place of the compilers. */
static void point_at_wrappers(const gt_workshop *shop, const gt_tree *tree, const char *toolkit,
                              gt_strings *env)
{
    gt_arena *arena = shop->arena;
    const gt_machine *machine = shop->plan->machine;
    const char *nvcc = gt_format(arena, "%s/bin/nvcc", toolkit);
    prepend(arena, env, "PATH", gt_format(arena, "%s/bin", toolkit));
    const struct {
        const char *variable;
        const gt_compiler *compiler;
    } named[] = {{"CC", machine->cc}, {"CXX", machine->cxx}};
    for (size_t i = 0; i < GT_COUNT(named); i++) {
        const char *callers = gt_env_get((gt_strings){0}, named[i].variable);
        if (callers && named[i].compiler->path &&
            gt_text_equal(callers, gt_env_get(*env, named[i].variable)))
            gt_env_set(arena, env, named[i].variable, gt_path_name(named[i].compiler->path));
    }
    if (tree->unit->kind == GT_CPU)
        return;
    name_archs(arena, tree, env);
    gt_env_set(arena, env, "CUDACXX", nvcc);
    if (gt_env_get(*env, "NVCC"))
        gt_env_set(arena, env, "NVCC", "nvcc");
    if (tree->unit->kind == GT_SIM) {
        gt_env_set(arena, env, "CUDA_HOME", toolkit);
        gt_env_set(arena, env, "CUDA_PATH", toolkit);
    } else {
        /* -lcuda, where there is no driver. */
        prepend(arena, env, "LIBRARY_PATH", gt_format(arena, "%s/lib64/stubs", toolkit));
    }
}

/* Without the scripts, only what the compilers read from the environment reaches them. CL may
 * hold no '='; a define's value is 1 without one. */
static void add_without_wrappers(gt_arena *arena, const gt_tree *tree, gt_strings *env)
{
    static const char *const variables[] = {"NVCC_APPEND_FLAGS", "CL"};
    if (tree->unit->kind == GT_CPU)
        return;
    name_archs(arena, tree, env);
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        const char *own = gt_env_get(*env, variables[i]);
        gt_env_set(arena, env, variables[i], gt_format(arena, "%s -DGPUTEST_CUDA", own ? own : ""));
    }
}

static bool prepare(const gt_workshop *shop, gt_tree *tree)
{
    gt_arena *arena = shop->arena;
    const char *copy = tree->program.tree;
    gt_tree_announce(shop, tree, "copying");
    if (!gt_tree_open(shop, tree) ||
        !gt_copy_update(shop->root, copy, gt_format(arena, "%s/manifest", tree->tools), shop->err))
        return false;
    const char *toolkit = gt_wrappers_work() ? gt_wrappers_write(shop, tree, true) : "";
    if (!toolkit)
        return false;
    if (tree->unit->kind == GT_CPU) {
        gt_mirrors mirrors = {arena, shop->root, gt_format(arena, "%s/hidden", tree->tools), {0}};
        gt_fs_remove_tree(mirrors.dir);
        if (!gt_hide_programs(&mirrors, arena, (gt_strings){(const char *[]){"nvcc"}, 1, 1},
                              &tree->env, shop->err))
            return false;
    }
    /* The tests may build too, as `make check` does. */
    uint32_t own = tree->env.count;
    if (*toolkit)
        point_at_wrappers(shop, tree, toolkit, &tree->env);
    else
        add_without_wrappers(arena, tree, &tree->env);
    gt_env_set(arena, &tree->env, "GPUTEST_BUILD", copy);
    gt_env_set(arena, &tree->env, "PWD", copy);
    gt_strings_add_all(arena, &tree->program.env,
                       (gt_strings){tree->env.items + own, tree->env.count - own, 0});
    tree->program.dir = copy;
    return true;
}

static void build_side_by_side(const gt_workshop *shop, gt_tree *const *trees, uint32_t count)
{
    gt_execs batch = {0};
    for (uint32_t i = 0; i < count; i++)
        gt_tree_add_tool(shop, trees[i], &batch, trees[i]->command, "build.log");
    gt_tree_announce(shop, trees[0], "building");
    gt_exec_all(shop->arena, shop->supervisor, batch);
    for (uint32_t i = 0; i < count; i++) {
        if (!batch.items[i]->ok)
            gt_tree_fail(shop, trees[i], batch.items[i]);
        for (uint32_t j = 0; batch.items[i]->ok && j < trees[i]->jobs.count; j++)
            trees[i]->jobs.items[j]->program = &trees[i]->program;
    }
}

bool gt_in_copy_build(const gt_workshop *shop, gt_trees trees)
{
    GT_EACH(gt_tree *, tree, trees) {
        if (!prepare(shop, *tree))
            return false;
    }
    uint32_t width = shop->options->jobs > 1 ? (uint32_t)shop->options->jobs : 1;
    for (uint32_t i = 0; i < trees.count && !gt_supervisor_interrupted(shop->supervisor);
         i += width)
        build_side_by_side(shop, trees.items + i,
                           trees.count - i < width ? trees.count - i : width);
    return true;
}
