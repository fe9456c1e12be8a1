/* Makes programs and libraries from objects. */
#pragma once

#include "compiler/driver.h"

/* `inputs` are files and flags, in the order given. */
bool gt_link(gt_driver *driver, gt_strings inputs, const char *output);
/* Where need be, gathers a program's debugging information before its objects are removed. */
bool gt_keep_debug_info(gt_driver *driver, const char *program);
bool gt_archive(gt_driver *driver, gt_strings inputs, const char *output);
