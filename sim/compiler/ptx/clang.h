/* Finds the clang that compiles .cu files. */
#pragma once

#include "system.h"

enum { GT_OLDEST_CLANG = 18 };

typedef struct {
    const char *path, *version;
    int major;
    const char *resource_dir; /* which has its own headers */
    gt_host_system system;    /* may be unset under --sim-front-end, which must be quick */
} gt_clang;

/* Returns NULL if `clang` can compile a kernel, and else what it said. */
typedef const char *gt_clang_trial(gt_driver *driver, const gt_clang *clang);

/* The one that GPUTEST_SIM_CLANG names, or else the newest on PATH that passes the trial. A pass is
 * remembered in the user's cache. If there is none, `*why_not` says why. */
const gt_clang *gt_clang_find(gt_driver *driver, gt_clang_trial *trial, const char **why_not);
