/* One call of the driver API or of a run-time compiler. Each generated entry point enters one,
 * checks its handles and pointers, has a handler or the runtime do the work, and leaves. */
#pragma once

#include "core/report.h"
#include "runtime/state.h"

#include <cuda.h>

/* A CUresult, a cudaError_t, or the result type of the compiler that was called. 0 is success. */
typedef int gt_cu_status;

#define GT_CU_TRY(call)                                                                            \
    do {                                                                                           \
        gt_cu_status tried = (gt_cu_status)(call);                                                 \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

/* Unless `condition` holds, returns `error` and says why. */
#define GT_CU_REQUIRE(condition, error, ...)                                                       \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            gt_cu_explain(__VA_ARGS__);                                                            \
            return error;                                                                          \
        }                                                                                          \
    } while (0)
#define GT_CU_EXPECT(condition, ...) GT_CU_REQUIRE(condition, CUDA_ERROR_INVALID_VALUE, __VA_ARGS__)

/* What a call needs, and how it fails. */
enum {
    GT_CU_NOTHING = 0,
    GT_CU_INIT = 1,
    GT_CU_CONTEXT = 2 | GT_CU_INIT,
    GT_CU_QUIET = 4,     /* programs call it to find out whether it fails */
    GT_CU_OWN_CODES = 8, /* its result is not a CUresult */
    GT_CU_RUNTIME = 16,  /* it belongs to the runtime API, which makes its own context */
};

typedef struct gt_cu_call {
    const char *name;
    unsigned traits;
    bool is_explained, has_switched;
    char reason[GT_SIM_REASON_SIZE]; /* for which the runtime last refused something */
    /* The thread's state before it. */
    cudaError_t last_error;
    bool kept_context;
    char *outer_reason;
    CUcontext context;
    int device;
    struct gt_cu_call *outer;
} gt_cu_call;

/* Leave the call even if this fails. */
gt_cu_status gt_cu_enter(gt_cu_call *call, const char *name, unsigned traits);
/* Returns the result for the program. */
int gt_cu_leave(gt_cu_call *call, gt_cu_status status);

/* Says at the program's line why the call is about to fail. The text follows "NAME fails because".
 */
void gt_cu_explain(const char *format, ...) GT_SIM_PRINTF(1, 2);
/* Whether the runtime has given a reason, which will be shown if the call fails. */
bool gt_cu_has_reason(void);
/* Skips the case as sim-unsupported. */
_Noreturn void gt_cu_lacks(const char *what);

/* These make a context current until the call is left. NULL stands for the one that is. */
gt_cu_status gt_cu_use_context(CUcontext context);
gt_cu_status gt_cu_use_device(CUdevice device);

/* `name` is the parameter's. */
gt_cu_status gt_cu_check_given(const char *name, const void *pointer, gt_cu_status error);
gt_cu_status gt_cu_check_device(const char *name, CUdevice device);
gt_cu_status gt_cu_check_context(const char *name, CUcontext context);
/* Also uses the stream's context. */
gt_cu_status gt_cu_check_stream(const char *name, CUstream stream);

static inline void *gt_cu_pointer(CUdeviceptr address)
{
    return (void *)(uintptr_t)address;
}

static inline struct cudaMemLocation gt_cu_location(CUmemLocation location)
{
    return (struct cudaMemLocation){(enum cudaMemLocationType)location.type, location.id};
}

static inline struct cudaMemLocation gt_cu_place(CUdevice device)
{
    return (struct cudaMemLocation){
        device == CU_DEVICE_CPU ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
