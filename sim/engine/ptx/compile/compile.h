/* Decodes a kernel, with all that it can call, into a program. The caller holds gt_sim_lock. */
#pragma once

#include "code/program.h"

typedef struct {
    /* Always fit to run: whatever could not be decoded ends the grid as sim-unsupported if it is
     * reached. It lasts until the process ends, since findings point into it. */
    gt_ptx_program *program;
    gt_ptx_error error; /* the first thing that is not valid PTX; its line is 0 if there is none */
    const gt_sim_location *location;      /* of the kernel */
    size_t addressed_count, module_count; /* that it was decoded with; 0 if they do not matter */
} gt_ptx_compiled;

/* The two forms of a kernel have the same counters and shared variables. */
gt_ptx_compiled gt_ptx_compile(gt_ptx_function *kernel, bool follows_all);
/* The first thing in a function's body that is not valid PTX; its line is 0 if there is none. */
gt_ptx_error gt_ptx_check(gt_ptx_function *function);
/* Whether modules that were loaded since, or addresses that were taken, would change it. */
bool gt_ptx_is_stale(const gt_ptx_compiled *compiled);
