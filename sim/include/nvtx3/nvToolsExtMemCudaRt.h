/* The part of NVTX's memory annotations that needs the CUDA runtime. */
#pragma once

#include "../cuda_runtime.h"
#include "nvToolsExtMem.h"

GT_SIM_BEGIN_C

nvtxMemPermissionsHandle_t nvtxMemCudaGetProcessWidePermissions(nvtxDomainHandle_t domain);
void nvtxMemCudaMarkInitialized(nvtxDomainHandle_t domain, cudaStream_t stream,
                                uint8_t isPerThreadStream,
                                const nvtxMemMarkInitializedBatch_t *batch);

GT_SIM_END_C
