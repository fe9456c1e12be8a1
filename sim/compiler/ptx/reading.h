/* Has clang make unoptimised IR of a .cu file, bridging nvcc's dialect where it must. */
#pragma once

#include "passes.h"

typedef struct {
    bool ok;
    gt_ir *host, *device;
    /* If clang has refused the file: */
    gt_strings refused_command; /* it reads the side that was refused */
    bool crosses_spaces;        /* so nvcc would refuse it too */
} gt_sides;

/* Writes the list of dependencies of `output`, if one is wanted. What clang says goes to the
 * driver's `held`, which must be set. */
gt_sides gt_read_sides(gt_passes *passes, const char *output, bool with_host);
