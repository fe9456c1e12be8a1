/* The GPUs that the caller allows, or the reason that there are none. */
#pragma once

#include "process/exec.h"
#include "results/results.h"

/* A set of GPUs is a 64-bit mask; any more are not used. */
enum { GT_MAX_GPUS = 64 };

typedef struct {
    const char *name;
    const char *selector; /* what CUDA_VISIBLE_DEVICES must hold for a process to see it */
    int arch;
} gt_gpu;

typedef struct {
    GT_LIST(gt_gpu) list;
    int driver_version; /* 12040 for CUDA 12.4; 0 if unknown */
    gt_cause absence;   /* no id if there is a GPU */
    bool is_unknown;    /* the driver did not answer, so there may be one after all */
    gt_cause unwatched; /* why the witness cannot work; else no id */
    const char *cupti;  /* the witness's CUPTI, if it was tried */
} gt_gpus;

/* Adds the process that asks the driver to `batch`. `with_cupti` also tries the witness in full. */
const gt_exec *gt_gpus_prepare(gt_arena *arena, gt_execs *batch, bool with_cupti);
/* `visible` is the caller's CUDA_VISIBLE_DEVICES, or NULL. */
gt_gpus gt_gpus_conclude(gt_arena *arena, const gt_exec *probe, const char *visible);

/* Why programs from this nvcc cannot use the driver; no id if they can. */
gt_cause gt_gpus_refuse_toolkit(gt_arena *arena, const gt_gpus *gpus, const char *nvcc_version);

const char *gt_gpus_witness_library(gt_arena *arena);
/* Whether this system has that library. */
bool gt_gpus_can_be_watched(void);
