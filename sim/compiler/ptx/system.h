/* What clang must know to stand in for the host compiler, as that compiler tells it. */
#pragma once

#include "compiler/driver.h"

typedef struct {
    const char *triple;
    gt_strings include_dirs; /* of its C and C++ libraries, in order */
    uint32_t gcov_version;   /* 0 without coverage */
    bool is_clang;
} gt_host_system;

bool gt_host_system_ask(gt_driver *driver, gt_host_system *system, const char **why_not);

/* The installed CCCL, in a folder that has nothing else; or NULL. */
const char *gt_host_system_cccl(gt_driver *driver);
