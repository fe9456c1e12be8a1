/* For --sim-checks under the source front end: the flags with which the host compiler announces
 * each access to memory. See sim/include/gputest/checked.h. */
#pragma once

#include "driver.h"

bool gt_instrument_is_possible(gt_driver *driver);
void gt_instrument_add_header(gt_driver *driver, gt_strings *command);
/* They go last on the line. */
void gt_instrument_add_flags(gt_driver *driver, gt_strings *command, bool is_clang);
