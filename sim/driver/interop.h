/* What the runtime API's calls in interop.api need beyond the driver's handlers. */
#pragma once

#include "entry_points.h"

/* Unlike the driver, the runtime takes a name that it cannot find for no error. */
static inline gt_cu_status gt_cu_runtime_look_up(const gt_cu_entry_point *table, const char *name,
                                                 void **procedure, int version, uint64_t flags,
                                                 cudaDriverEntryPointQueryResult *found)
{
    CUdriverProcAddressQueryResult result;
    GT_CU_TRY(gt_cu_look_up(table, name, procedure, version, flags, &result));
    if (found)
        *found = (cudaDriverEntryPointQueryResult)result;
    return cudaSuccess;
}
