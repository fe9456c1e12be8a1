#include "build/cmake_narrow.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_tests.h"
#include "plan/parts.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_tree_builder *builder;
    gt_cmake_targets targets;
} narrowing;

/* Marks the programs that unwanted tests run. Returns all the text in which a wanted test could be
 * told of a program, or NULL if one of them runs something else. */
static const char *sort_out(const narrowing *n, const gt_job *job, gt_ctests tests,
                            gt_map *unwanted)
{
    const bool *wanted = gt_parts_may_want_tests(n->arena, job, tests, n->builder->plan->tags);
    gt_strings words = {0};
    for (uint32_t i = 0; i < tests.count; i++) {
        const gt_ctest *test = tests.items[i];
        if (!wanted[i] && test->command.count)
            gt_map_put(n->arena, unwanted, test->command.items[0], test);
        if (!wanted[i])
            continue;
        if (!gt_cmake_test_runs_program(test, n->targets))
            return NULL;
        const gt_strings lists[] = {test->command, test->env, test->env_changes,
                                    test->required_files};
        for (size_t k = 0; k < GT_COUNT(lists); k++)
            gt_strings_add_all(n->arena, &words, lists[k]);
    }
    GT_EACH(const gt_cmake_target, target, n->targets)
        gt_strings_add_all(n->arena, &words, target->defines);
    return gt_strings_join(n->arena, words, "\n");
}

static bool mentions(const char *text, const char *path)
{
    const char *name = gt_path_name(path);
    for (const char *at = text; (at = strstr(at, name)); at++) {
        if ((at == text || strchr("/\\\"'= \n", at[-1])) && strchr("\"';: \n", at[strlen(name)]))
            return true;
    }
    return false;
}

gt_strings gt_cmake_narrow(const gt_tree_builder *builder, const gt_tree *tree, const gt_job *job,
                           gt_strings goals)
{
    gt_arena *arena = builder->arena;
    const gt_settings *settings = job->unit->settings;
    if (!(job->filter || builder->plan->tags.count) || settings->cmake.programs.count ||
        settings->command.words.count || settings->fixtures.count ||
        !gt_tree_has_ninja(arena, tree))
        return goals;
    const char *dir = tree->program.tree;
    narrowing n = {arena, builder, gt_cmake_targets_read(arena, dir)};
    gt_ctests tests = gt_cmake_tests_of_tree(builder, tree, n.targets);
    gt_map unwanted = {0};
    const char *told = sort_out(&n, job, tests, &unwanted);

    gt_strings argv = {0}, kept = {0};
    GT_STRINGS_ADD(arena, &argv, "ninja", "-t", "graph");
    gt_strings_add_all(arena, &argv, goals);
    const char *graph = told && unwanted.count ? gt_tree_ask(builder, tree, argv) : NULL;
    GT_EACH(const gt_cmake_target, target, n.targets) {
        if (graph && gt_cmake_target_is_in(arena, target, dir, graph) &&
            !(target->path && gt_map_get(&unwanted, target->path) && !mentions(told, target->path)))
            gt_strings_add(arena, &kept, target->name);
    }
    return graph ? kept : goals;
}
