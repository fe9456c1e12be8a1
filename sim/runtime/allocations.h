/* The table of all memory that the device knows: what it has handed out, and what it has been
 * told of. Any other address is pageable host memory. */
#pragma once

#include "state.h"

typedef enum {
    GT_SIM_DEVICE_MEMORY,
    GT_SIM_MANAGED_MEMORY,
    GT_SIM_PINNED_MEMORY,
    GT_SIM_ARRAY_MEMORY,
    GT_SIM_HEAP_MEMORY, /* from malloc in a kernel */
    /* The rest is the program's own storage. */
    GT_SIM_REGISTERED_MEMORY,
    GT_SIM_DEVICE_VARIABLE,
    GT_SIM_MANAGED_VARIABLE,
} gt_sim_memory_kind;

typedef struct {
    char *start;
    size_t size;
    gt_sim_memory_kind kind;
    int device;
    unsigned flags; /* the caller's own */
} gt_sim_allocation;

/* Allocates on the current device. Returns NULL if that has too little memory left. */
void *gt_sim_allocate(gt_sim_memory_kind kind, size_t size, unsigned flags);
/* Enters the program's own storage. Returns false if it overlaps an entry. */
bool gt_sim_allocations_add(gt_sim_allocation allocation);
/* Frees or forgets the allocation of that kind which starts at `start`, if there is one. */
bool gt_sim_release(gt_sim_memory_kind kind, const void *start);
/* Releases all of a device's allocations but its variables. */
void gt_sim_allocations_reset(int device);

/* Finds the allocation that holds `address`. */
bool gt_sim_allocations_find(const void *address, gt_sim_allocation *found);
/* The bytes of a kind in use on the current device. */
size_t gt_sim_allocations_used(gt_sim_memory_kind kind);
/* What is left of the current device's memory. */
size_t gt_sim_allocations_available(void);
