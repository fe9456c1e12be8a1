/* Reads why clang has refused a file. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *first_error; /* with its place */
    /* Device code uses a function or variable of the host's, or the reverse. nvcc refuses that too,
     * so the file is wrong and not merely in another dialect. */
    bool crosses_spaces;
} gt_refusal;

/* What is declared in `toolkit` may be for the host alone only in our headers. */
gt_refusal gt_refusal_read(gt_arena *arena, const char *said, const char *toolkit);
