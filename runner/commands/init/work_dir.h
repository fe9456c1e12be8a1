/* Finds the folder in which a program of CMake's expects to run, by the files that its sources
 * name. Private to init/. */
#pragma once

#include "build/cmake_programs.h"
#include "init/linkage.h"

/* A value for `cmake.dir`; NULL if the project root does as well as any. `root` is the copy of the
 * project, and `tree` its build tree. `graph` is Ninja's, of what the target is made from; it may
 * be "". */
const char *gt_work_dir_find(gt_arena *arena, const char *root, const char *tree,
                             const gt_cmake_target *target, gt_linkage linkage, const char *graph);
