/* How a Python project's compiled extensions are built, and where its packages lie. */
#pragma once

#include "init/python_project.h"

typedef struct {
    const char *command; /* NULL if there is no extension */
    bool installs;       /* into a prefix of gputest's, and not beside the sources */
    bool needs_torch, has_cuda, has_only_cuda, asks_for_gpu;
    gt_strings import_dirs; /* that Python must search besides the root */
} gt_python_build;

gt_python_build gt_python_build_find(gt_arena *arena, const gt_scan *scan,
                                     const gt_python_project *project);
