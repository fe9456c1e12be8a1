/* What CTest says of a tree that is configured, but may not be built. */
#pragma once

#include "build/cmake_programs.h"
#include "build/tree.h"
#include "plan/ctest.h"

/* Whether the test only stands for those that the target's program will list once it is built. */
bool gt_cmake_test_stands_for(const gt_ctest *test, const gt_cmake_target *target);

/* CTest's tests, with their commands even if their programs are not built yet, if they lie `within`
 * that folder. `list` returns what `ctest --show-only=json-v1` prints in the tree, or NULL. */
gt_ctests gt_cmake_tests_before_build(gt_arena *arena, const char *within, gt_cmake_targets targets,
                                      const char *(*list)(void *context), void *context);
/* The same for one of a run's trees, which is left as it was. */
gt_ctests gt_cmake_tests_of_tree(const gt_tree_builder *builder, const gt_tree *tree,
                                 gt_cmake_targets targets);

/* Whether the test's command is one of the targets' programs, or stands for such tests. */
bool gt_cmake_test_runs_program(const gt_ctest *test, gt_cmake_targets targets);
