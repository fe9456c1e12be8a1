/* What is known about each __global__ function by its address. */
#pragma once

#include "state.h"

typedef struct {
    const void *address;
    const gt_sim_kernel *kernel; /* NULL unless its parameter layout is known */
    const void *stub;      /* in the entry of a kernel's handle, if host code has a name for it */
    gt_sim_caller *caller; /* calls the host stub if `kernel` is NULL; may be NULL */
    int max_threads;       /* from __launch_bounds__, or 0 */
    size_t max_shared;     /* the dynamic shared memory that a launch may ask for */
    bool has_max_shared;   /* if not, 48 KiB less the static shared memory */
    const size_t *static_shared; /* may be NULL */
    int carveout;
    dim3 cluster; /* from __cluster_dims__ or cudaFuncSetAttribute, or zeros */
    bool allows_large_clusters;
    /* cudaFuncSetAttribute applies to one device. */
    struct {
        size_t max_shared;
        bool is_set;
    } on_device[GT_SIM_MAX_DEVICES];
} gt_sim_function;

/* Returns the defaults for a function that was never registered. */
gt_sim_function gt_sim_function_find(const void *address);
void gt_sim_function_bind(const void *address, const gt_sim_kernel *kernel);
/* Whether any function's limit on dynamic shared memory was set below the default. */
bool gt_sim_any_shared_limit_lowered(void);
