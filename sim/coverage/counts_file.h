/* The .gcda file itself, which other processes of the same program add to as well. */
#pragma once

#include "layout.h"

/* Where a file goes under GCOV_PREFIX and GCOV_PREFIX_STRIP. The caller frees it. May be NULL. */
char *gt_sim_counts_file_place(const char *path);

/* Adds `counts` to the file at `path`, or replaces it if it is of another build. `room` has the
 * layout's size. It may be called from a signal handler. */
void gt_sim_counts_file_add(char *path, const gt_sim_count_layout *layout, const uint64_t *counts,
                            uint32_t *room);

/* Calls `handler` in the child of each fork. */
void gt_sim_counts_on_fork(void (*handler)(void));
