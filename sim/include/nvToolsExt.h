/* NVTX marks ranges for a profiler. As on a GPU without one attached, the calls do nothing. */
#pragma once

#include "host_defines.h"

#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef union {
    const char *ascii;
} nvtxMessageValue_t;
typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define GT_SIM_NVTX(Result, name, Subject, result)                                                 \
    GT_SIM_INLINE Result name(Subject subject)                                                     \
    {                                                                                              \
        return (void)subject, result;                                                              \
    }

GT_SIM_NVTX(int, nvtxRangePushA, const char *, NVTX_NO_PUSH_POP_TRACKING)
GT_SIM_NVTX(int, nvtxRangePushEx, const nvtxEventAttributes_t *, NVTX_NO_PUSH_POP_TRACKING)
GT_SIM_NVTX(nvtxRangeId_t, nvtxRangeStartA, const char *, 0)
GT_SIM_NVTX(nvtxRangeId_t, nvtxRangeStartEx, const nvtxEventAttributes_t *, 0)
GT_SIM_NVTX(nvtxDomainHandle_t, nvtxDomainCreateA, const char *, (nvtxDomainHandle_t)0)
GT_SIM_INLINE int nvtxRangePop(void)
{
    return NVTX_NO_PUSH_POP_TRACKING;
}

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainDestroy(domain) ((void)(domain))
#define nvtxInitialize(reserved) ((void)(reserved))
#define nvtxRangeEnd(id) ((void)(id))
#define nvtxMark(text) ((void)(text))
#define nvtxMarkA(text) ((void)(text))
#define nvtxMarkEx(attributes) ((void)(attributes))
#define nvtxNameOsThreadA(thread, name) ((void)(thread), (void)(name))
#define nvtxNameCudaStreamA(stream, name) ((void)(stream), (void)(name))
#define nvtxNameCudaEventA(event, name) ((void)(event), (void)(name))
