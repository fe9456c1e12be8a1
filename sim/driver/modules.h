/* Modules and libraries. A library is a module that belongs to no context. A function's handle is
 * the address by which the runtime launches it, and serves as a CUkernel too. */
#pragma once

#include "link.h"

/* What the driver knows of a function beyond what the runtime does. It lasts as long as the
 * process. */
typedef struct {
    const char *name;
    CUmodule module;   /* NULL for one that the program was linked with */
    unsigned scope;    /* the module's, whose handle may be reused */
    void *next_launch; /* for cuLaunchGrid; NULL until it is needed */
} gt_cu_function;

/* NULL for an invalid handle. */
gt_cu_function *gt_cu_function_of(CUfunction function);
/* The only context in which it may be launched, or NULL. */
CUcontext gt_cu_function_context(const gt_cu_function *function);
/* Makes a kernel that the program was linked with known by its address. */
gt_cu_status gt_cu_adopt_function(const void *symbol);

/* One of `image` and `path` is NULL. */
gt_cu_status gt_cu_library_load(CUlibrary *library, const void *image, const char *path,
                                gt_cu_jit jit);

gt_cu_status gt_cu_check_module(const char *name, CUmodule module);
gt_cu_status gt_cu_check_library(const char *name, CUlibrary library);
gt_cu_status gt_cu_check_function(const char *name, CUfunction function);
