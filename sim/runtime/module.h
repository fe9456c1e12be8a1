/* A module is the device code of one translation unit. Its front end registers it before main()
 * starts, or when its library is loaded. */
#pragma once

#include "engine.h"

typedef struct {
    const void *stub; /* the address by which host code names it */
    const gt_sim_kernel *kernel;
} gt_sim_module_kernel;

typedef struct {
    void *address; /* its storage, which holds the initial value */
    size_t size;
    unsigned flags; /* GT_SIM_MANAGED and GT_SIM_READ_ONLY */
} gt_sim_module_variable;

/* A front end that learns of kernels and variables one by one lists none here. It calls
 * gt_sim_add_function and gt_sim_add_variable instead. */
typedef struct {
    int arch;        /* such as 90; 0 if none was chosen */
    bool is_checked; /* its engine sends the checkers every event of its code */
    const gt_sim_module_kernel *kernels;
    size_t kernel_count;
    const gt_sim_module_variable *variables;
    size_t variable_count;
} gt_sim_module;

/* Keeps the kernel handles, and nothing else of `module`. */
void gt_sim_module_register(const gt_sim_module *module);
bool gt_sim_modules_are_all_checked(void);
