/* Tests compilers on a small program, and caches the ones that work. Private to machine/. */
#pragma once

#include "machine/compilers.h"
#include "process/exec.h"

typedef struct {
    gt_compiler *compiler;
    const char *dir, *memo;
    const gt_exec *banner, *compile;
    const gt_exec *archs; /* NULL except for nvcc */
} gt_trial;

/* Adds the trial's processes to `batch`. Returns NULL if none is needed: the compiler was not
 * found, or its details came from the cache. Only success is cached, in `cache_dir`, so that a
 * repaired toolchain is noticed. `seconds` limits each process, unless it is 0. */
gt_trial *gt_trial_prepare(gt_arena *arena, gt_compiler *compiler, const char *cache_dir,
                           const char *scratch_dir, double seconds, gt_execs *batch);
/* Fills in the compiler once the batch has run. */
void gt_trial_conclude(gt_arena *arena, const gt_trial *trial);
