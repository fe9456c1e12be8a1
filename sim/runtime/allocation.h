/* One entry of the table of allocations. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    GT_SIM_DEVICE_MEMORY,
    GT_SIM_MANAGED_MEMORY,
    GT_SIM_PINNED_MEMORY,
    GT_SIM_ARRAY_MEMORY,
    GT_SIM_HEAP_MEMORY, /* from malloc in a kernel */
    /* The program owns the storage of the remaining kinds. */
    GT_SIM_REGISTERED_MEMORY,
    GT_SIM_MAPPED_MEMORY, /* device memory from cuMemMap: adjacent mappings are one entry */
    GT_SIM_DEVICE_VARIABLE,
    GT_SIM_MANAGED_VARIABLE,
} gt_sim_memory_kind;

typedef struct {
    char *start;
    size_t size;
    gt_sim_memory_kind kind;
    int device;
    unsigned flags; /* as passed to the API; for device memory, nonzero if it is stream-ordered */
    /* The table sets these two. */
    struct CUctx_st *context;
    unsigned long long id;
} gt_sim_allocation;

/* Whether both the host and kernels may use such memory. */
static inline bool gt_sim_is_shared_with_host(gt_sim_memory_kind kind)
{
    return kind == GT_SIM_MANAGED_MEMORY || kind == GT_SIM_PINNED_MEMORY ||
           kind == GT_SIM_REGISTERED_MEMORY || kind == GT_SIM_MANAGED_VARIABLE;
}

static inline bool gt_sim_is_stream_ordered(const gt_sim_allocation *allocation)
{
    return allocation->kind == GT_SIM_DEVICE_MEMORY && allocation->flags;
}
