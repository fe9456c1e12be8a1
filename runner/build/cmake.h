/* Builds CMake projects, and gives their jobs what to run. Private to build/. */
#pragma once

#include "build/tree.h"

/* Those that have been configured so far. A zeroed list is empty. */
typedef GT_LIST(struct gt_cmake_project *) gt_cmake_projects;

/* Adds the trees to `all`, and builds them. A tree whose jobs name a program that no tree has yet
 * is left for a later call, unless this one `is_last`. */
bool gt_cmake_build(const gt_tree_builder *builder, gt_trees trees, gt_cmake_projects *all,
                    bool is_last);
