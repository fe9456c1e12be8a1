#include "build/cmake_outputs.h"

#include "base/path.h"
#include "base/text.h"
#include "build/cmake_tests.h"
#include "platform/fs.h"

static const char *mark_of(gt_arena *arena, const gt_tree *tree)
{
    return gt_format(arena, "%s/outputs-stay", tree->tools);
}

const char *gt_cmake_outputs_folder(gt_arena *arena, const gt_tree *tree)
{
    bool has_one_device = tree->unit->settings->devices == GT_DEVICE_BIT(tree->unit->kind);
    return has_one_device || gt_fs_is_file(mark_of(arena, tree))
               ? NULL
               : gt_format(arena, "%s/gputest-outputs", tree->program.tree);
}

static bool finds_programs_through_cmake(const gt_tree_builder *builder, const gt_tree *tree)
{
    bool uses_ctest = false;
    GT_EACH(gt_job *const, job, tree->jobs) {
        if ((*job)->unit->settings->command.words.count)
            return false;
        uses_ctest |= !(*job)->unit->settings->cmake.programs.count && !(*job)->cases.count;
    }
    if (!uses_ctest)
        return true;
    gt_cmake_targets targets = gt_cmake_targets_read(builder->arena, tree->program.tree);
    gt_ctests tests = gt_cmake_tests_of_tree(builder, tree, targets);
    GT_EACH(gt_ctest *const, test, tests) {
        if (!gt_cmake_test_runs_program(*test, targets))
            return false;
    }
    return true;
}

bool gt_cmake_outputs_must_stay(const gt_tree_builder *builder, const gt_tree *tree)
{
    const char *folder = gt_cmake_outputs_folder(builder->arena, tree);
    return folder && gt_fs_is_dir(folder) && !finds_programs_through_cmake(builder, tree) &&
           gt_fs_update(mark_of(builder->arena, tree), "", builder->err);
}

const char *gt_cmake_outputs_clash(gt_arena *arena, const gt_tree *a, const gt_tree *b)
{
    if (!gt_fs_is_file(mark_of(arena, a)) || !gt_fs_is_file(mark_of(arena, b)))
        return NULL;
    gt_cmake_targets first = gt_cmake_targets_read(arena, a->program.tree),
                     second = gt_cmake_targets_read(arena, b->program.tree);
    gt_map paths = {0};
    GT_EACH(const gt_cmake_target, target, first) {
        if (target->path)
            gt_map_put(arena, &paths, target->path, target);
    }
    GT_EACH(const gt_cmake_target, target, second) {
        if (target->path && gt_map_get(&paths, target->path))
            return target->path;
    }
    return NULL;
}
