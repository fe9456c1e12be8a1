/* Whether a framework's build fits this machine, and the command that installs one that does. */
#pragma once

#include "machine/frameworks.h"
#include "machine/gpus.h"

/* The command for a build with CUDA no newer than `cuda` (12040 for 12.4; 0 for the usual one). */
const char *gt_framework_install_command(gt_arena *arena, const gt_framework *framework, int cuda);
/* The newest CUDA that both the driver and the GPUs can use; 0 if there is no driver. */
int gt_framework_best_cuda(const gt_gpus *gpus);

/* Each gives no id if all is well. `cuda` is as for the command. */
gt_cause gt_framework_lacks_cuda(gt_arena *arena, const gt_framework *framework, int cuda);
/* Why its CUDA build cannot use a GPU of that architecture through this driver. */
gt_cause gt_framework_refuse_gpu(gt_arena *arena, const gt_framework *framework,
                                 const gt_gpus *gpus, int arch);

/* 12040 for "12.4.1"; 0 for NULL. */
int gt_cuda_version_number(const char *version);
