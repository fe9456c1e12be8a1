/* Backing storage for device memory. It is mapped apart from the program's heap, so that a kernel's
 * overrun cannot corrupt it. The caller holds the runtime's lock. */
#pragma once

#include <stddef.h>

/* Aligned to 512 bytes. Returns NULL on failure. */
void *gt_sim_storage_alloc(size_t size);
/* `size` must be the size that was allocated. */
void gt_sim_storage_free(void *start, size_t size);
