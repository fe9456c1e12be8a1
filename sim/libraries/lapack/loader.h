/* How each system loads LAPACK. Both functions return NULL on failure. */
#pragma once

typedef void gt_sim_lapack_symbol(void);

void *gt_sim_lapack_open(void);
gt_sim_lapack_symbol *gt_sim_lapack_find(void *library, const char *name);
