/* A case's sweep values, which are read from its name so that they need not be compiled in. */
#pragma once

#include "harness/case.h"

/* Takes the values from a name such as "n=33,T=float", and finds the code for them. */
const gt_harness_instance *gt_harness_sweep_enter(gt_harness_case *current, const char *name);
/* The value of the variable whose name has `length` bytes; NULL if there is none. */
const char *gt_harness_sweep_value(const gt_harness_case *current, const char *name, size_t length);
