/* OpenMP in a .cu file's host code, for a program that has GNU's runtime and not LLVM's. */
#pragma once

#include "ir.h"

/* Sends the calls of LLVM's runtime to the simulator's, which passes them on. Returns NULL, or else
 * the name of a call that it does not have. */
const char *gt_openmp_redirect(gt_ir *host);
