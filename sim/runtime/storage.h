/* The bytes behind device memory. They lie apart from the program's heap, so that a kernel's
 * overrun cannot corrupt it. The caller holds the runtime's lock. */
#pragma once

#include <stddef.h>

/* Aligned to 512 bytes. Returns NULL on failure. */
void *gt_sim_storage_take(size_t size);
/* `size` is what it was taken with. */
void gt_sim_storage_give(void *start, size_t size);
