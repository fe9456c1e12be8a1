/* Leaves out of a CMake build the programs that only unselected tests run. Private to build/. */
#pragma once

#include "build/tree.h"

/* `goals` are what the job would build in its configured tree. Returns them as they are unless it
 * selects some of CTest's tests, and each of those runs one of the project's programs: a script
 * could start any other. */
gt_strings gt_cmake_narrow(const gt_tree_builder *builder, const gt_tree *tree, const gt_job *job,
                           gt_strings goals);
