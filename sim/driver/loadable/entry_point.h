/* A row of the table of entry points, which is all that libcuda.so.1 knows of the runtime. */
#pragma once

#include <stdbool.h>

typedef void (*gt_cu_procedure)(void);

typedef struct {
    const char *symbol, *name; /* "cuMemAlloc_v2" and "cuMemAlloc" */
    int since;                 /* the version of CUDA that brought it, such as 3020 */
    bool is_per_thread, is_simulated;
    gt_cu_procedure procedure;
} gt_cu_entry_point;
