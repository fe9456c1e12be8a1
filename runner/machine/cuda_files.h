/* Finds a project's .cu files, whether or not anything compiles them. */
#pragma once

#include "base/list.h"

/* Those below `dir`, as paths from `root`; both are absolute. Leaves out what is not the project's
 * own: hidden and git-ignored paths, submodules, CMake build trees, Python environments, and
 * folders whose gputest.yaml is not among `config_files`. */
gt_strings gt_cuda_files_find(gt_arena *arena, const char *root, const char *dir,
                              gt_strings config_files);
