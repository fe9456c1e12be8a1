/* Finds the kernels that a source text defines. The compiler cannot be asked about a file that no
 * target compiles, or a template that nothing uses. Private to changes/. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *name;
    uint32_t first, last;         /* the lines of `__global__` and of its closing brace */
    GT_LIST(uint32_t) code_lines; /* the first, and those of its body that hold more than braces */
} gt_kernel_text;
typedef GT_LIST(gt_kernel_text) gt_kernel_texts;

gt_kernel_texts gt_kernels_find(gt_arena *arena, const char *text);
