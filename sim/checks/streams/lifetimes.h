/* Follows the memory that the copies and fills of graphs point to, be it from the runtime, on the
 * heap or on the stack, so that a launch can tell whether it still exists. */
#pragma once

#include "history.h"

const gt_sim_lifetime *gt_sim_lifetime_keep(const void *address);
/* The caller is freeing these bytes. */
void gt_sim_lifetimes_end(const void *start, size_t size);
/* Looks at the calling thread's stack, which is about to launch a graph. */
void gt_sim_lifetimes_check_stack(void);

/* Reports the use if the memory is gone. `lifetime` may be NULL. The caller holds gt_sim_lock. */
void gt_sim_lifetime_check(const gt_sim_lifetime *lifetime, const gt_sim_op *op, bool is_write);
