/* Compiles one source file: C and C++ by the host compiler, and CUDA by one of the front ends. */
#pragma once

#include "driver.h"

/* A project that builds with CUDA 12 may ask for C++11 or C++14, which CCCL 3 refuses. If that
 * would stop one of the inputs, this raises the standard and says so. */
bool gt_fit_standard_to_cccl(gt_driver *driver);

/* An `output` of NULL is standard output. */
bool gt_compile(gt_driver *driver, gt_input source, const char *object);
bool gt_preprocess(gt_driver *driver, gt_input source, const char *output);
bool gt_list_dependencies(gt_driver *driver, gt_input source, const char *output);
bool gt_write_device_code(gt_driver *driver, gt_input source, const char *output);

/* Prints "ptx: " or "source: ", and why. */
bool gt_print_front_end(gt_driver *driver);
