/* What the runtime tells the checkers, in a program that has them. */
#pragma once

#include "allocation.h"
#include "engine.h"

typedef struct {
    /* These two stand in for storage.h. `give` returns false for bytes that `take` did not give. */
    void *(*take)(gt_sim_memory_kind kind, size_t size);
    bool (*give)(void *start);
    /* The program's own storage has become known to the device. */
    void (*add)(const gt_sim_allocation *allocation);

    /* The runtime has written these bytes; `from` is NULL unless they are a copy. */
    void (*wrote)(void *to, const void *from, size_t size);
    /* A library may write anywhere in the allocation that holds `address`. */
    void (*lend)(const void *address);

    /* Only cudaGetLastError can tell the program of this failure. */
    void (*launch_failed)(const gt_sim_grid *grid, cudaError_t error);
    void (*error_read)(void);

    void (*begin_case)(void);
    void (*end_case)(void);
} gt_sim_observer;

/* NULL in a program without checks. It is set before main() starts. */
extern const gt_sim_observer *gt_sim_checks;
