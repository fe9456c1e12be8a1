/* Has clang make unoptimised IR of a .cu file, bridging nvcc's dialect where it must. */
#pragma once

#include "passes.h"

/* `host` may be NULL. Writes the list of dependencies of `output`, if one is wanted. What clang
 * says goes to the driver's `held`, which must be set. If clang refuses the file,
 * `*refused_command` is one that reads the side which it refused. */
bool gt_read_sides(gt_passes *passes, const char *output, gt_ir **host, gt_ir **device,
                   gt_strings *refused_command);
