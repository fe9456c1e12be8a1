/* NVTX marks ranges for a profiler. As on a GPU without one attached, the calls do nothing. */
#pragma once
#pragma GCC system_header

#include "host_defines.h"

#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef union {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;
typedef struct {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

/* These are functions, since libraries take their addresses and call them with `::`. */
#define GT_SIM_NVTX(Result, name, result, ...)                                                     \
    GT_SIM_INLINE Result nvtx##name(__VA_ARGS__)                                                   \
    {                                                                                              \
        return (Result)result;                                                                     \
    }
#define GT_SIM_NVTX_TEXT(Result, name, result, ...)                                                \
    GT_SIM_NVTX(Result, name##A, result, ##__VA_ARGS__, const char *text)                          \
    GT_SIM_NVTX(Result, name##W, result, ##__VA_ARGS__, const wchar_t *text)
#define GT_SIM_NVTX_EVENT(Result, name, result)                                                    \
    GT_SIM_NVTX_TEXT(Result, name, result)                                                         \
    GT_SIM_NVTX(Result, name##Ex, result, const nvtxEventAttributes_t *event)                      \
    GT_SIM_NVTX(Result, Domain##name##Ex, result, nvtxDomainHandle_t domain,                       \
                const nvtxEventAttributes_t *event)

GT_SIM_NVTX_EVENT(void, Mark, 0)
GT_SIM_NVTX_EVENT(int, RangePush, NVTX_NO_PUSH_POP_TRACKING)
GT_SIM_NVTX_EVENT(nvtxRangeId_t, RangeStart, 0)
GT_SIM_NVTX(int, RangePop, NVTX_NO_PUSH_POP_TRACKING, void)
GT_SIM_NVTX(int, DomainRangePop, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainHandle_t domain)
GT_SIM_NVTX(void, RangeEnd, 0, nvtxRangeId_t id)
GT_SIM_NVTX(void, DomainRangeEnd, 0, nvtxDomainHandle_t domain, nvtxRangeId_t id)
GT_SIM_NVTX(void, DomainDestroy, 0, nvtxDomainHandle_t domain)
GT_SIM_NVTX(void, Initialize, 0, const void *reserved)
GT_SIM_NVTX_TEXT(nvtxDomainHandle_t, DomainCreate, 0)
GT_SIM_NVTX_TEXT(nvtxStringHandle_t, DomainRegisterString, 0, nvtxDomainHandle_t domain)
GT_SIM_NVTX_TEXT(void, DomainNameCategory, 0, nvtxDomainHandle_t domain, uint32_t category)
GT_SIM_NVTX_TEXT(void, NameCategory, 0, uint32_t category)
GT_SIM_NVTX_TEXT(void, NameOsThread, 0, uint32_t thread)
GT_SIM_NVTX_TEXT(void, NameCudaDevice, 0, int device)
GT_SIM_NVTX_TEXT(void, NameCudaStream, 0, const void *stream)
GT_SIM_NVTX_TEXT(void, NameCudaEvent, 0, const void *event)
GT_SIM_NVTX_TEXT(void, NameCuDevice, 0, int device)
GT_SIM_NVTX_TEXT(void, NameCuContext, 0, const void *context)
GT_SIM_NVTX_TEXT(void, NameCuStream, 0, const void *stream)
GT_SIM_NVTX_TEXT(void, NameCuEvent, 0, const void *event)

#define nvtxMark nvtxMarkA
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#define nvtxDomainNameCategory nvtxDomainNameCategoryA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA
