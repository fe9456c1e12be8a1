#pragma once

#include "containers/pool.h"

/* A function's own name, without scopes, template arguments or parameters: "scan" for
 * "_ZN3lib4scanIfEEvPT_". Any name that is not mangled so is returned as it is. */
const char *gt_ptx_plain_name(gt_ptx_pool *pool, const char *name);
/* The same for a variable, which may be a function's own: "tile" for "_ZZ4gemmPfE4tile". */
const char *gt_ptx_variable_name(gt_ptx_pool *pool, const char *name);
