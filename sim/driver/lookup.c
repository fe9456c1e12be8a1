#include "entry_points.h"

#include "cuda_handlers.h"

#include <string.h>

static bool is_better(const gt_cu_entry_point *row, const gt_cu_entry_point *best, bool per_thread)
{
    return !best || row->since > best->since ||
           (row->since == best->since && row->is_per_thread == per_thread);
}

gt_cu_status gt_cu_look_up(const gt_cu_entry_point *table, const char *name, void **procedure,
                           int version, uint64_t flags, CUdriverProcAddressQueryResult *found)
{
    GT_CU_EXPECT(version <= CUDA_VERSION && flags <= CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM,
                 "its version or its flags are not valid");
    const gt_cu_entry_point *best = NULL;
    bool is_known = false,
         is_drivers = strncmp(name, "cu", 2) == 0 && strncmp(name, "cuda", 4) != 0;
    for (const gt_cu_entry_point *row = table; is_drivers && row->symbol; row++) {
        if (strcmp(row->name, name) != 0)
            continue;
        is_known = true;
        if (row->since <= version &&
            is_better(row, best, flags == CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM))
            best = row;
    }
    *procedure = best ? (void *)(uintptr_t)best->procedure : NULL;
    if (found)
        *found = best       ? CU_GET_PROC_ADDRESS_SUCCESS
                 : is_known ? CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
                            : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return best || found ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

gt_cu_status gt_cu_describe(CUresult error, const char *name, const char **text)
{
    const char *runtimes = cudaGetErrorString((cudaError_t)error);
    *text = name && strcmp(runtimes, "unrecognized error code") != 0 ? runtimes : name;
    GT_CU_EXPECT(name, "%d is not an error code", (int)error);
    return CUDA_SUCCESS;
}

/* NVIDIA's own runtime and libraries start here. What these tables hold is not documented. */
gt_cu_status gt_cu_get_export_table(const void **table, const CUuuid *id)
{
    (void)table, (void)id;
    gt_cu_lacks("NVIDIA's own runtime or libraries, which need an undocumented part of the driver; "
                "link with gputest-nvcc, or run on a GPU what has them built in, as CuPy does");
}
