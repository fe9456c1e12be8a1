/* Finds the kernels that a source text defines. The compiler cannot be asked about a file that no
 * target compiles, or a template that nothing uses. Private to changes/. */
#pragma once

#include "changes/macros.h"

typedef struct {
    const char *name;
    uint32_t first, last;             /* the lines of `__global__` and of its closing brace */
    GT_LIST(uint32_t) code_lines;     /* those that hold more than braces, in order */
    GT_LIST(const gt_macro *) macros; /* that parts of it come from */
} gt_kernel_text;
typedef GT_LIST(gt_kernel_text) gt_kernel_texts;

/* `shared`, which may be NULL, has the macros of the project's headers. */
gt_kernel_texts gt_kernels_find(gt_arena *arena, const gt_macros *shared, gt_source_text file);
