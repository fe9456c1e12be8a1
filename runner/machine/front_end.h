/* Asks gputest-nvcc which of the simulator's front ends this machine gets. */
#pragma once

#include "machine/compilers.h"
#include "process/exec.h"

typedef struct {
    gt_engine engine;   /* what `engine: auto` gives; unknown if it was not asked */
    const char *reason; /* the clang that ptx uses, or why there is none */
} gt_front_end;

/* The path of gputest-nvcc. */
const char *gt_sim_compiler(gt_arena *arena);

/* `cxx` may be NULL for the usual host compiler, and `cache_dir` for the user's own cache. */
const gt_exec *gt_front_end_prepare(gt_arena *arena, const gt_compiler *cxx, const char *cache_dir,
                                    gt_execs *batch);
gt_front_end gt_front_end_conclude(gt_arena *arena, const gt_exec *probe);
