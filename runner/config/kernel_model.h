/* An entry of `kernels`, checked and typed. */
#pragma once

#include "config/model.h"

typedef struct {
    gt_word name, type, value, count, fill, expect;
    gt_maybe scratch;
} gt_kernel_arg;

typedef struct gt_tolerance {
    double rtol, atol, ulp;
} gt_tolerance;

typedef struct gt_kernel_suite {
    gt_word source, kernel, shared;
    gt_words grid, block;
    gt_sweep sweep;
    GT_LIST(gt_kernel_arg) args;
} gt_kernel_suite;
