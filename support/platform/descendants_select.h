/* Picks descendants out of a list of all processes, on Linux and macOS. Private to platform/. */
#pragma once

#include "platform/descendants.h"

/* Those of `all` that descend from `root` or from a stray, and the strays, with `top` set. */
gt_descendants gt_descendants_select(gt_arena *arena, gt_descendants all, int root);

/* The value of `name` in a block of "NAME=value" strings, each ended by NUL; or NULL. */
char *gt_descendants_block_variable(gt_arena *arena, const char *block, size_t size,
                                    const char *name);
/* The same in macOS's KERN_PROCARGS2: an int that counts the arguments, the program's path, some
 * NULs, the arguments, and then such a block. */
char *gt_descendants_procargs_variable(gt_arena *arena, const char *bytes, size_t size,
                                       const char *name);
