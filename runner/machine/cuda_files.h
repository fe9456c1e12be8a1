/* Finds a project's files of kernels, whether or not anything compiles them. */
#pragma once

#include "base/list.h"

/* The .cu files below `dir`, as paths from `root`; both are absolute. Leaves out what is not the
 * project's own: hidden and git-ignored paths, submodules, CMake build trees, Python environments,
 * and folders whose gputest.yaml is not among `config_files`. */
gt_strings gt_cuda_files_find(gt_arena *arena, const char *root, const char *dir,
                              gt_strings config_files);
/* The same for the files of Triton kernels, in the whole project. */
gt_strings gt_triton_files_find(gt_arena *arena, const char *root, gt_strings config_files);
/* Whether it is Python, and has a line that starts with @triton.jit. */
bool gt_is_triton_file(const char *path);
