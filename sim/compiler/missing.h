/* Tells a compilation that failed for want of a CUDA feature from one that failed by a mistake. */
#pragma once

#include "driver.h"

/* `command` has failed to compile what was made of the preprocessed `text`. If it complains of a
 * name of CUDA's that the simulator lacks, sets the driver's error to say sim-unsupported. */
void gt_explain_missing(gt_driver *driver, const char *text, gt_strings command);
/* The same for a file that `command` preprocesses itself. `log` is what it said, or NULL. */
void gt_explain_missing_in_file(gt_driver *driver, gt_strings command, const char *log);
