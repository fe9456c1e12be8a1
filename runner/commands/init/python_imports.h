/* The import statements of a Python file. */
#pragma once

#include "base/list.h"

/* Each is a dotted name: `from numba import cuda` gives "numba.cuda". Relative ones are left out.
 */
typedef struct {
    gt_strings all;
    gt_strings required; /* not indented: one inside `try` or a function can be done without */
} gt_python_imports;

gt_python_imports gt_python_imports_read(gt_arena *arena, const char *text);

/* Whether one of `names` is `module` or lies within it. */
bool gt_python_imports_have(gt_strings names, const char *module);
