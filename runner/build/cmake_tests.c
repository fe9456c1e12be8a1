#include "build/cmake_tests.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

bool gt_cmake_test_stands_for(const gt_ctest *test, const gt_cmake_target *target)
{
    return gt_text_starts_with(test->name, target->name) &&
           gt_text_starts_with(test->name + strlen(target->name), "_NOT_BUILT");
}

static bool read_tests(gt_arena *arena, const char *listing, gt_ctests *tests)
{
    gt_error ignored = {0};
    gt_ctests found = {0};
    bool ok = listing && gt_ctest_read(arena, listing, &found, &ignored);
    gt_error_clear(&ignored);
    *tests = ok ? found : *tests;
    return ok;
}

/* CTest gives a test's command only if its program exists, so an empty file stands in for each. It
 * would run one that lists tests. */
gt_ctests gt_cmake_tests_before_build(gt_arena *arena, const char *within, gt_cmake_targets targets,
                                      const char *(*list)(void *context), void *context)
{
    gt_ctests tests = {0};
    gt_strings feigned = {0};
    if (!read_tests(arena, list(context), &tests) || !tests.count)
        return tests;
    gt_error ignored = {0};
    GT_EACH(const gt_cmake_target, target, targets) {
        bool is_needed = target->path && strcmp(target->type, "EXECUTABLE") == 0 &&
                         gt_path_inside(within, target->path) && !gt_fs_is_file(target->path);
        GT_EACH(gt_ctest *const, test, tests)
            is_needed = is_needed && !gt_cmake_test_stands_for(*test, target);
        if (is_needed && gt_fs_make_dirs(gt_path_dir(arena, target->path), &ignored) &&
            gt_fs_create(target->path, "", &ignored)) {
            gt_fs_make_program(target->path, &ignored);
            gt_strings_add(arena, &feigned, target->path);
        }
    }
    gt_error_clear(&ignored);
    if (feigned.count)
        read_tests(arena, list(context), &tests);
    GT_EACH(const char *, path, feigned)
        remove(*path);
    return tests;
}

typedef struct {
    const gt_tree_builder *builder;
    const gt_tree *tree;
} question;

static const char *ask_ctest(void *context)
{
    const question *q = context;
    return gt_tree_ask(q->builder, q->tree,
                       (gt_strings){(const char *[]){"ctest", "--show-only=json-v1"}, 2, 2});
}

gt_ctests gt_cmake_tests_of_tree(const gt_tree_builder *builder, const gt_tree *tree,
                                 gt_cmake_targets targets)
{
    gt_ctests tests = gt_cmake_tests_before_build(builder->arena, tree->program.tree, targets,
                                                  ask_ctest, &(question){builder, tree});
    gt_deps_sweep(tree->deps);
    return tests;
}

bool gt_cmake_test_runs_program(const gt_ctest *test, gt_cmake_targets targets)
{
    GT_EACH(const gt_cmake_target, target, targets) {
        if (test->command.count
                ? target->path && gt_path_equal(target->path, test->command.items[0])
                : gt_cmake_test_stands_for(test, target))
            return true;
    }
    return false;
}
