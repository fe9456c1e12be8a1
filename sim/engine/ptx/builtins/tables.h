/* Each file's builtins. A table ends with a row that has no name. */
#pragma once

#include "machine/builtin.h"

extern const gt_ptx_builtin gt_ptx_libc_builtins[], gt_ptx_math_builtins[],
    gt_ptx_vector_math_builtins[], gt_ptx_texture_builtins[], gt_ptx_random_builtins[],
    gt_ptx_runtime_builtins[];

/* An argument of the lane `lane` of `call`. */
#define GT_PTX_ARGUMENT(index, type) (call->arguments[index]->type[lane])
#define GT_PTX_POINTER(index) ((void *)(uintptr_t)GT_PTX_ARGUMENT(index, u64))
