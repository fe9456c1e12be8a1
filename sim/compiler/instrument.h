/* For --sim-checks: the flags with which code that runs on the host announces each access to
 * memory. See sim/include/gputest/checked.h. */
#pragma once

#include "driver.h"

bool gt_instrument_is_possible(gt_driver *driver);
void gt_instrument_add_header(gt_driver *driver, gt_strings *command);
/* These go last on the line. The second is for code with kernels in it, from the source front end.
 */
void gt_instrument_add_hooks(gt_driver *driver, gt_strings *command, bool is_clang);
void gt_instrument_add_flags(gt_driver *driver, gt_strings *command, bool is_clang);
