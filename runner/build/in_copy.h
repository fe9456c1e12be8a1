/* Builds the targets that have `build`, each tree in its own copy of the project. Private to
 * build/. */
#pragma once

#include "build/tree.h"

/* Gives the trees' jobs their program, or settles them. */
bool gt_in_copy_build(const gt_tree_builder *builder, gt_trees trees);

/* Opens the tree, and gives it the environment in which a build finds the device's compilers. */
bool gt_in_copy_prepare(const gt_tree_builder *builder, gt_tree *tree);
