/* What this machine offers a run: its compilers, GPUs and Python frameworks. */
#pragma once

#include "config/model.h"
#include "machine/compilers.h"
#include "machine/frameworks.h"
#include "machine/front_end.h"
#include "machine/gpus.h"
#include "machine/vswhere.h"

typedef struct {
    const gt_config *config; /* for its checks; NULL to look at none */
    bool host_compilers, nvcc, gpus, front_end;
    /* Without these folders, compilers are only looked for and not tried. */
    const char *cache_dir, *scratch_dir;

    bool is_thorough;    /* ask vswhere, try the witness, and have every framework count its GPUs */
    gt_compilers others; /* to be tried too, and filled in */
    gt_execs alongside;  /* the caller's own probes */
    double trial_seconds; /* 0 for a limit that suits a busy machine */
} gt_machine_request;

/* What was not asked for is NULL or zero. */
typedef struct {
    const gt_compiler *cc, *cxx; /* these take gcc's options */
    const gt_compiler *nvcc;
    const gt_compiler *cl; /* NULL unless a device is built with it */
    bool cpu_uses_cl;
    gt_front_end front_end; /* of the simulator */
    gt_gpus gpus;
    gt_frameworks frameworks;
    gt_visual_studios studios;
    gt_cause studio_problem; /* why an installed cl could not be set up */
    gt_cases checks;
} gt_machine;

/* All probes run in parallel, each with a time limit. */
const gt_machine *gt_machine_probe(gt_arena *arena, gt_supervisor *supervisor,
                                   gt_machine_request request);

/* What compiles C or C++ for a device. Where there is cl, nvcc takes no other host compiler; the
 * simulator never takes it. */
const gt_compiler *gt_machine_host(const gt_machine *machine, gt_device_kind kind, bool is_cxx);

/* The result of a check; NULL if it was not looked at. */
const gt_case *gt_machine_check(const gt_machine *machine, const char *name);
/* NULL if it was not looked at. */
const gt_framework *gt_machine_framework(const gt_machine *machine, const char *name);
/* The nvcc at `path`, or if that is NULL the one that a run uses, with the host compiler that a
 * run would give it. It has not been tried. */
gt_compiler *gt_machine_find_nvcc(gt_arena *arena, const char *path);
/* The gcov that reads what `compiler` writes. Empty if it is not installed; `*name` says what
 * was looked for. */
gt_strings gt_machine_gcov(gt_arena *arena, const gt_compiler *compiler, const char **name);
