/* What cuMemCreate makes. The caller of these holds gt_sim_lock. */
#pragma once

#include "call.h"

#include <sys/types.h>

enum { GT_CU_GRANULARITY = 2 << 20 };

typedef struct {
    int file;
    off_t offset;
    size_t size;
    CUmemAllocationProp properties;
    bool is_imported;
    unsigned handles, mappings; /* it is freed when both are 0 */
} gt_cu_physical;

gt_cu_status gt_cu_physical_of(CUmemGenericAllocationHandle handle, gt_cu_physical **memory);
void gt_cu_physical_free_if_unused(gt_cu_physical *memory);
