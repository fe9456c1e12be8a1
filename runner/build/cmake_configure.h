/* Configures the build trees of CMake projects. Private to build/. */
#pragma once

#include "build/tree.h"

/* Configures those that need it, in parallel, and leaves in `trees` those that can be built. The
 * jobs of the others are settled. */
bool gt_cmake_configure(const gt_tree_builder *builder, gt_trees *trees);

/* Gives the command that configures an open tree, and writes the scripts that it names. */
bool gt_cmake_command(const gt_tree_builder *builder, gt_tree *tree, gt_strings *argv);
