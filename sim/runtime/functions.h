/* What is known about each __global__ function by its address. */
#pragma once

#include "state.h"

typedef struct {
    const void *address;
    const gt_sim_kernel *kernel; /* NULL unless its parameter layout is known */
    gt_sim_caller *caller;       /* without that, what calls the host stub; may be NULL */
    int max_threads;             /* from __launch_bounds__, or 0 */
    size_t max_shared;           /* the dynamic shared memory that a launch may ask for */
    bool has_max_shared;         /* or else there is what static memory leaves of the default */
    const size_t *static_shared; /* may be NULL */
} gt_sim_function;

/* Gives the defaults for a function that has not been heard of. */
gt_sim_function gt_sim_function_find(const void *address);
void gt_sim_function_bind(const void *address, const gt_sim_kernel *kernel);
