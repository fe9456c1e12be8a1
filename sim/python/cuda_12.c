/* The calls that a PyTorch for CUDA 12 makes under names that CUDA 13 no longer has. */
#include "cuda_runtime_api.h"
#include "gputest/properties_in_12.h"

#include <string.h>

#define COPY(member) memcpy(&old->member, &properties.member, sizeof old->member);

typedef struct {
    GT_SIM_MEMBERS_IN_12
} properties_in_12;

_Static_assert(sizeof(properties_in_12) == 1032, "the size of cudaDeviceProp in CUDA 12");

cudaError_t cudaGetDeviceProperties_v2(properties_in_12 *old, int device);
cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **after, size_t *count);

cudaError_t cudaGetDeviceProperties_v2(properties_in_12 *old, int device)
{
    cudaDeviceProp properties;
    cudaError_t error = cudaGetDeviceProperties(old ? &properties : NULL, device);
    if (error || !old)
        return error;
    memset(old, 0, sizeof *old);
    GT_SIM_PROPERTIES_IN_12(COPY)
    return cudaSuccess;
}

cudaError_t cudaStreamGetCaptureInfo_v2(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                        unsigned long long *id, cudaGraph_t *graph,
                                        const cudaGraphNode_t **after, size_t *count)
{
    return cudaStreamGetCaptureInfo(stream, status, id, graph, after, NULL, count);
}
