/* Version ranges such as ">=11.8, <13".
 *
 * A bound is compared over as many parts as it has, so 12.4.1 is "12", "<=12" and not ">12". */
#pragma once

#include <stdbool.h>

bool gt_version_range_valid(const char *range);
/* `range` must be valid. Text after the numbers of `version` is ignored. */
bool gt_version_in_range(const char *version, const char *range);
