/* The driver's linker, and the options that it shares with loading a module. */
#pragma once

#include "images.h"

typedef struct {
    unsigned count;
    CUjit_option *options;
    void **values;
} gt_cu_jit;

gt_cu_status gt_cu_jit_check(gt_cu_jit jit);
/* Fills in the logs and the other results, and explains a failure. Returns `status`. */
gt_cu_status gt_cu_jit_finish(gt_cu_jit jit, const gt_cu_image *image, gt_cu_status status);

gt_cu_status gt_cu_check_link_state(const char *name, CUlinkState state);
