#include "build/in_copy.h"

#include "base/path.h"
#include "base/text.h"
#include "build/copy.h"
#include "build/wrappers.h"
#include "platform/fs.h"
#include "process/environment.h"
#include "process/hide.h"

#include <string.h>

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
static void point_at_wrappers(const gt_tree_builder *builder, const gt_tree *tree,
                              const char *toolkit, gt_strings *env)
{
    gt_arena *arena = builder->arena;
    const gt_machine *machine = builder->plan->machine;
    const char *nvcc = gt_format(arena, "%s/bin/nvcc", toolkit);
    gt_env_prepend(arena, env, "PATH", gt_format(arena, "%s/bin", toolkit));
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
        static const char *const roots[] = {"CUDA_HOME", "CUDA_PATH"};
        for (size_t i = 0; i < GT_COUNT(roots); i++) {
            if (!gt_env_get(*env, roots[i]))
                gt_env_set(arena, env, roots[i], toolkit);
        }
        /* -lcuda, where there is no driver. */
        gt_env_prepend(arena, env, "LIBRARY_PATH", gt_format(arena, "%s/lib64/stubs", toolkit));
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

bool gt_in_copy_prepare(const gt_tree_builder *builder, gt_tree *tree)
{
    gt_arena *arena = builder->arena;
    const char *copy = tree->program.tree;
    if (!gt_tree_open(builder, tree))
        return false;
    const char *toolkit = gt_tree_can_wrap() ? gt_wrappers_write(builder, tree, true) : "";
    if (!toolkit)
        return false;
    if (tree->unit->kind == GT_CPU) {
        gt_mirrors mirrors = {
            arena, builder->root, gt_format(arena, "%s/hidden", tree->tools), {0}};
        gt_fs_remove_tree(mirrors.dir);
        if (!gt_hide_programs(&mirrors, arena, (gt_strings){(const char *[]){"nvcc"}, 1, 1},
                              &tree->env, builder->err))
            return false;
    }
    /* The tests may build too, as `make check` does. */
    uint32_t own = tree->env.count;
    if (*toolkit)
        point_at_wrappers(builder, tree, toolkit, &tree->env);
    else
        add_without_wrappers(arena, tree, &tree->env);
    gt_env_set(arena, &tree->env, "GPUTEST_BUILD", copy);
    gt_env_set(arena, &tree->env, "PWD", copy);
    gt_strings_add_all(arena, &tree->program.env,
                       (gt_strings){tree->env.items + own, tree->env.count - own, 0});
    tree->program.dir = copy;
    /* A run on another machine's GPU must get the real one. */
    return (tree->unit->kind != GT_SIM || gt_wrappers_add_smi(builder, tree, &tree->program.env)) &&
           gt_wrappers_add_smi(builder, tree, &tree->env);
}

static const char *manifest_of(const gt_tree_builder *builder, const gt_tree *tree)
{
    return gt_format(builder->arena, "%s/manifest", tree->tools);
}

static bool copy_anew(const gt_tree_builder *builder, gt_tree *tree)
{
    /* If objects were salvaged for the last try, they may be why it cannot be trusted. */
    tree->salvage = tree->salvage.files.count ? (gt_salvage){0} : gt_salvage_take(tree->deps);
    gt_deps_reset(tree->deps);
    remove(manifest_of(builder, tree));
    if (!gt_copy_update(builder->root, tree->program.tree, manifest_of(builder, tree),
                        builder->err))
        return false;
    gt_salvage_put_back(tree->deps, &tree->salvage);
    return true;
}

static bool update_copy(const gt_tree_builder *builder, gt_tree *tree)
{
    const char *manifest = manifest_of(builder, tree);
    gt_tree_announce(builder, tree, "copying");
    gt_tree_open_deps(builder, tree);
    if (!tree->deps->log.is_valid || !gt_fs_is_file(manifest))
        return copy_anew(builder, tree);
    const char *before = gt_fs_read_text(builder->arena, manifest);
    if (!gt_copy_update(builder->root, tree->program.tree, manifest, builder->err))
        return false;
    if (gt_deps_prune(tree->deps) != GT_DEPS_VALID)
        return copy_anew(builder, tree);
    /* A pruned output may have been written over a file of the project. */
    if (tree->deps->removed.count)
        return gt_copy_update(builder->root, tree->program.tree, manifest, builder->err);
    if (!gt_text_equal(before, gt_fs_read_text(builder->arena, manifest)))
        gt_deps_accept_tree(tree->deps);
    return true;
}

static void deliver(const gt_tree_builder *builder, gt_tree *tree)
{
    GT_EACH(gt_job *, job, tree->jobs)
        (*job)->program = &tree->program;
    gt_tree_hand_over(builder, tree);
}

static void end_last_build(const gt_tree_builder *builder, gt_tree *tree, const gt_exec *tool)
{
    tree->is_suspect = false;
    /* What a failed command has left may pass for finished, and the next update would bring back
     * what the build has deleted. */
    const char *manifest = manifest_of(builder, tree);
    if (!tool->ok || !gt_copy_is_whole(tree->program.tree, manifest))
        remove(manifest);
    if (tool->ok)
        deliver(builder, tree);
    else
        gt_tree_fail(builder, tree, tool);
}

/* A makefile may write a file that it has no rule for: once that is pruned, the build does without
 * it or fails. */
static void end_first_build(const gt_tree_builder *builder, gt_tree *tree, const gt_exec *tool)
{
    tree->is_suspect |=
        !gt_deps_are_remade(tree->deps) || gt_salvage_may_mislead(tree->deps, &tree->salvage);
    if (tree->is_suspect)
        remove(manifest_of(builder, tree));
    else
        end_last_build(builder, tree, tool);
}

/* A copy has one command, so one id serves. */
enum { BUILD_ID = 1 };

static void build_in_parallel(const gt_tree_builder *builder, gt_tree *const *trees, uint32_t count)
{
    gt_execs batch = {0};
    uint64_t *ids = gt_arena_alloc(builder->arena, count * sizeof *ids);
    for (uint32_t i = 0; i < count; i++) {
        gt_tree_add_tool(builder, trees[i], &batch, trees[i]->command, "build.log");
        ids[i] = BUILD_ID;
    }
    gt_tree_announce(builder, trees[0], "building");
    gt_tree_run_traced(builder, trees, batch, ids);
}

static void build_all(const gt_tree_builder *builder, gt_trees trees)
{
    uint32_t width = builder->options->jobs > 1 ? (uint32_t)builder->options->jobs : 1;
    for (uint32_t i = 0; i < trees.count && !gt_supervisor_interrupted(builder->supervisor);
         i += width)
        build_in_parallel(builder, trees.items + i,
                          trees.count - i < width ? trees.count - i : width);
}

bool gt_in_copy_build(const gt_tree_builder *builder, gt_trees trees)
{
    gt_trees due = {0};
    GT_EACH(gt_tree *, tree, trees) {
        if (!gt_in_copy_prepare(builder, *tree) || !update_copy(builder, *tree))
            return false;
        (*tree)->on_built = end_first_build;
        if (gt_deps_is_finished((*tree)->deps, BUILD_ID))
            deliver(builder, *tree);
        else
            GT_PUSH(builder->arena, &due, *tree);
    }
    while (due.count && !gt_supervisor_interrupted(builder->supervisor)) {
        gt_trees again = {0};
        build_all(builder, due);
        GT_EACH(gt_tree *, tree, due) {
            if (!(*tree)->is_suspect)
                continue;
            if (!copy_anew(builder, *tree))
                return false;
            (*tree)->on_built = (*tree)->salvage.files.count ? end_first_build : end_last_build;
            GT_PUSH(builder->arena, &again, *tree);
        }
        due = again;
    }
    return true;
}
