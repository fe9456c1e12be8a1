/* The table of allocations, registered host ranges and device variables. Any other address is
 * pageable host memory. */
#pragma once

#include "allocation.h"
#include "state.h"

/* Allocates on the current device. Returns NULL if that has too little memory left. */
void *gt_sim_allocate(gt_sim_memory_kind kind, size_t size, unsigned flags);
/* The same for device memory on any device. */
void *gt_sim_allocate_on(int device, size_t size, unsigned flags);
/* Registers storage that the program owns. Returns false if it overlaps an entry. */
bool gt_sim_allocations_add(gt_sim_allocation allocation);
/* Frees or unregisters the allocation of that kind which starts at `start`, if there is one. */
bool gt_sim_release(gt_sim_memory_kind kind, const void *start);
/* Releases a context's allocations, except variables, mappings and stream-ordered allocations. */
void gt_sim_allocations_reset(const gt_sim_gpu_context *context);
/* Counts device memory that has no address against the current device. Returns false if that has
 * too little left. */
bool gt_sim_allocations_charge(size_t size);
void gt_sim_allocations_refund(int device, size_t size);
/* Tells checks that have just started of what was allocated before. */
void gt_sim_allocations_announce(void);

/* Finds the allocation that holds `address`. */
bool gt_sim_allocations_find(const void *address, gt_sim_allocation *found);
/* Where the allocation that holds `address` keeps a block of the heap that is freed with it. The
 * caller holds gt_sim_lock. NULL if there is no such allocation. */
void **gt_sim_allocations_attachment(const void *address);
/* The bytes of a kind in use on the current device. */
size_t gt_sim_allocations_used(gt_sim_memory_kind kind);
/* The free bytes on the current device. */
size_t gt_sim_allocations_available(void);
/* Whether there is any memory that both the host and kernels may use. */
bool gt_sim_allocations_share_with_host(void);
