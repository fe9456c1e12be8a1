/* Finds copies of CUPTI, which toolkits and Python packages keep off the loader's path. */
#pragma once

#include <stdbool.h>

/* Calls `attempt` with each copy, the most suitable first, until it returns true. */
void gt_cupti_search(bool (*attempt)(const char *path));
