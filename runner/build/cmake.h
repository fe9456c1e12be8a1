/* Builds CMake projects, and gives their jobs what to run. Private to build/. */
#pragma once

#include "build/tree.h"

bool gt_cmake_build(const gt_tree_builder *builder, gt_trees trees);
