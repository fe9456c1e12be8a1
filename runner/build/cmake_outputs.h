/* A CMake project may put what it builds among its sources, where the trees of several devices
 * would overwrite each other. kernels/builds/project.cmake then moves that into each tree. Private
 * to build/. */
#pragma once

#include "build/tree.h"

/* Where such files go; NULL if they stay where the project puts them. */
const char *gt_cmake_outputs_folder(gt_arena *arena, const gt_tree *tree);

/* Whether the configured tree has moved some, although a job may look for them in their old place.
 * If so, they stay there once it is configured again. */
bool gt_cmake_outputs_must_stay(const gt_tree_builder *builder, const gt_tree *tree);

/* A file that both trees would build, or NULL. */
const char *gt_cmake_outputs_clash(gt_arena *arena, const gt_tree *a, const gt_tree *b);
