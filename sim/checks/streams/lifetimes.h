/* Follows the memory that host functions, and the copies and fills of graphs, point to. It may be
 * from the runtime, on the heap or on a stack, and must still exist when they run. */
#pragma once

#include "history.h"

const gt_sim_lifetime *gt_sim_lifetime_keep(const void *address);
/* The caller is freeing these bytes. */
void gt_sim_lifetimes_end(const void *start, size_t size);
/* Looks at the calling thread's stack for frames that have gone. */
void gt_sim_lifetimes_check_stack(void);

/* Reports the use if the memory is gone. `lifetime` may be NULL. The caller holds gt_sim_lock. */
void gt_sim_lifetime_check(const gt_sim_lifetime *lifetime, const gt_sim_op *op, bool is_write);
