#include "refusals.h"

#include "cuda_runtime_api.h"
#include "debuginfo/places.h"
#include "engine.h"

#include <stdio.h>

enum { MOST_NOTES = 20, MESSAGE_SIZE = 512 };

static _Thread_local char *diverted;

char *gt_sim_refusals_divert(char reason[GT_SIM_REASON_SIZE])
{
    char *before = diverted;
    diverted = reason;
    return before;
}

void gt_sim_note_refusal(const char *function, const char *format, va_list args)
{
    static _Atomic unsigned count;
    if (++count > MOST_NOTES)
        return;
    char reason[MESSAGE_SIZE];
    vsnprintf(reason, sizeof reason, format, args);
    gt_sim_trace trace;
    gt_sim_trace_host(&trace);
    gt_sim_place at = gt_sim_trace_place(&trace, NULL);
    if (at.file)
        fprintf(stderr, "%s:%d: note: %s fails because %s\n", gt_sim_place_name(at), at.line,
                function, reason);
    else
        fprintf(stderr, "gputest sim: note: %s fails because %s\n", function, reason);
}

void gt_sim_refuse_because(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (diverted)
        vsnprintf(diverted, GT_SIM_REASON_SIZE, format, args);
    else if (!gt_sim_in_kernel())
        gt_sim_note_refusal("a CUDA call", format, args);
    va_end(args);
}

void gt_sim_refuse(cudaError_t error)
{
    switch (error) {
    case cudaErrorInvalidValue:
        gt_sim_refuse_because("one of its arguments is not valid");
        break;
    case cudaErrorInvalidResourceHandle:
        gt_sim_refuse_because(
            "one of its handles was never created, has been destroyed, or is another GPU's");
        break;
    case cudaErrorInvalidSymbol:
        gt_sim_refuse_because(
            "its symbol is not a __device__, __constant__ or __managed__ variable");
        break;
    case cudaErrorInvalidChannelDescriptor:
    case cudaErrorInvalidClusterSize:
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorInvalidMemcpyDirection:
    case cudaErrorInvalidPitchValue:
        gt_sim_refuse_because("of an %s", cudaGetErrorString(error));
        break;
    default:
        break;
    }
}
