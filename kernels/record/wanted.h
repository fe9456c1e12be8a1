/* The cases that gputest wants from this process: the lines of the file that GPUTEST_CASES names.
 * Without that variable it wants them all. */
#pragma once

#include "protocol/record_file.h"

#include <stdbool.h>
#include <stddef.h>

/* The names, in the order to run them; NULL if all are wanted. Ends the process if the file
 * cannot be read. */
const char *const *gt_wanted_names(size_t *count);
bool gt_wanted(const char *name);
