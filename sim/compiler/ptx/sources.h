/* Whose code a source file is, and what stands at a place in it. */
#pragma once

#include "ir.h"

typedef struct {
    gt_arena *arena;
    /* Of the compiler, the simulator and CCCL. Their lines are not counted. */
    gt_strings system_dirs;
    /* Those named by -isystem. */
    gt_strings library_dirs;
    const char *main_path;
    gt_map files;
} gt_sources;

/* A library's code is optimised freely, and findings in it are shown where the user called it. An
 * unknown path is a library's and the system's. */
bool gt_sources_is_library(gt_sources *sources, const char *path);
bool gt_sources_is_system(gt_sources *sources, const char *path);

/* Whether `token` is what stands at `place`. The IR tells a return statement or a closing brace
 * from any other jump only by where it is. */
bool gt_sources_has_token(gt_sources *sources, gt_ir_place place, const char *token);
