/* What this machine offers a run: its compilers and its GPUs. */
#pragma once

#include "config/model.h"
#include "machine/compilers.h"
#include "machine/gpus.h"

typedef struct {
    const gt_config *config; /* for its checks; NULL to look at none */
    bool host_compilers, nvcc, gpus;
    /* Without these folders, compilers are only looked for and not tried. */
    const char *cache_dir, *scratch_dir;
} gt_machine_request;

/* What was not asked for is NULL or zero. */
typedef struct {
    const gt_compiler *cc, *cxx, *nvcc;
    gt_gpus gpus;
    gt_cases checks;
} gt_machine;

/* All probes run side by side, each with a time limit. */
const gt_machine *gt_machine_probe(gt_arena *arena, gt_supervisor *supervisor,
                                   gt_machine_request request);

/* The result of a check; NULL if it was not looked at. */
const gt_case *gt_machine_check(const gt_machine *machine, const char *name);
/* The gcov that reads what `compiler` writes. Empty if it is not installed; `*name` says what
 * was looked for. */
gt_strings gt_machine_gcov(gt_arena *arena, const gt_compiler *compiler, const char **name);
