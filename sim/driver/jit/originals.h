/* The files that a program has read its sources from. */
#pragma once

#include "containers/pool.h"

/* The absolute path of a file that holds just `text`, or NULL. That is the file at `name`, unless a
 * project is being measured and has one of its own: programs often read a copy that their build has
 * made, and give it any name. */
const char *gt_rtc_find_original(gt_ptx_pool *pool, const char *name, const char *text);
