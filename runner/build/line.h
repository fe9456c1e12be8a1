/* A command line being put together, for a host compiler or for one with nvcc's options. */
#pragma once

#include "build/commands.h"

typedef struct {
    gt_arena *arena;
    const gt_recipe *recipe;
    bool is_nvcc;
    gt_tool_call call;
} line;

#define ADD(l, ...) GT_STRINGS_ADD((l)->arena, &(l)->call.argv, __VA_ARGS__)
