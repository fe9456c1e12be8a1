#include "call.h"

#include "checks/events.h"
#include "libraries/common/call.h"
#include "protocol/jit.h"
#include "runtime/handles.h"
#include "runtime/stream_state.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static _Thread_local gt_cu_call *running;

void gt_cu_explain(const char *format, ...)
{
    char why[512];
    va_list args;
    va_start(args, format);
    vsnprintf(why, sizeof why, format, args);
    va_end(args);
    if (!(running->traits & GT_CU_QUIET))
        gt_sim_library_reject(running->name, "%s", why);
    running->is_explained = true;
}

bool gt_cu_has_reason(void)
{
    return *running->reason;
}

void gt_cu_lacks(const char *what)
{
    gt_sim_library_lacks(running->name, what);
}

/* A program that gets all its kernels at run time has no file that would start them. */
static void start_checks_if_asked(void)
{
    const char *wanted = getenv(GT_JIT_CHECKS_VARIABLE);
    if (wanted && *wanted == '1')
        gt_sim_checks_start();
}

static gt_cu_status require_context(void)
{
    CUcontext context = gt_sim_context_current();
    GT_CU_REQUIRE(context, CUDA_ERROR_INVALID_CONTEXT, "this thread has no current context");
    GT_CU_REQUIRE(context->is_active, CUDA_ERROR_CONTEXT_IS_DESTROYED,
                  "this thread's current context has been destroyed or reset");
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_enter(gt_cu_call *call, const char *name, unsigned traits)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_checks_if_asked);
    *call = (gt_cu_call){name, traits, .last_error = gt_sim_last_error(),
                         .kept_context = gt_sim_keep_context(!(traits & GT_CU_RUNTIME)),
                         .outer = running};
    running = call;
    call->outer_reason = gt_sim_refusals_divert(call->reason);
    if (!(traits & GT_CU_INIT))
        return CUDA_SUCCESS;
    if (traits & GT_CU_RUNTIME)
        return (gt_cu_status)gt_sim_start();
    GT_CU_REQUIRE(gt_sim_has_started(), CUDA_ERROR_NOT_INITIALIZED, "cuInit has not been called");
    if (gt_sim_start_driver())
        return CUDA_ERROR_NOT_INITIALIZED;
    return (traits & GT_CU_CONTEXT) == GT_CU_CONTEXT ? require_context() : CUDA_SUCCESS;
}

/* The two APIs number their errors alike, but the runtime has more of them. */
static gt_cu_status for_driver(gt_cu_status status)
{
    if (status == cudaErrorInvalidDeviceFunction)
        return CUDA_ERROR_INVALID_HANDLE;
    bool is_shared = status < cudaErrorInvalidConfiguration || status >= CUDA_ERROR_NO_DEVICE ||
                     status == CUDA_ERROR_DEVICE_UNAVAILABLE;
    return is_shared ? status : CUDA_ERROR_INVALID_VALUE;
}

int gt_cu_leave(gt_cu_call *call, gt_cu_status status)
{
    bool is_driver = !(call->traits & (GT_CU_OWN_CODES | GT_CU_RUNTIME));
    if (status && !call->is_explained && *call->reason)
        gt_cu_explain("%s", call->reason);
    if (call->has_switched) {
        gt_sim_context_set_current(call->context);
        gt_sim_set_current_device(call->device);
    }
    gt_sim_set_last_error(status && call->traits & GT_CU_RUNTIME ? (cudaError_t)status
                                                                 : call->last_error);
    gt_sim_keep_context(call->kept_context);
    gt_sim_refusals_divert(call->outer_reason);
    running = call->outer;
    return is_driver ? for_driver(status) : status;
}

static void switch_to(CUcontext context)
{
    if (!running->has_switched) {
        running->context = gt_sim_context_current();
        running->device = gt_sim_current_device();
        running->has_switched = true;
    }
    gt_sim_context_set_current(context);
    gt_sim_set_current_device(context->device);
}

gt_cu_status gt_cu_use_context(CUcontext context)
{
    if (!context)
        return require_context();
    GT_CU_TRY(gt_cu_check_context("context", context));
    switch_to(context);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_use_device(CUdevice device)
{
    switch_to(gt_sim_context_on(device));
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_check_given(const char *name, const void *pointer, gt_cu_status error)
{
    GT_CU_REQUIRE(pointer, error, "%s is NULL", name);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_check_device(const char *name, CUdevice device)
{
    GT_CU_REQUIRE(gt_sim_is_device(device), CUDA_ERROR_INVALID_DEVICE,
                  "%s is %d, and the number of GPUs is %d", name, device,
                  gt_sim_settings_get()->gpus);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_check_context(const char *name, CUcontext context)
{
    GT_CU_REQUIRE(gt_sim_context_exists(context), CUDA_ERROR_INVALID_CONTEXT,
                  "%s is %p, which is not a context", name, (void *)context);
    GT_CU_REQUIRE(context->is_active, CUDA_ERROR_CONTEXT_IS_DESTROYED,
                  "%s has been destroyed or reset", name);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_check_stream(const char *name, CUstream stream)
{
    if ((uintptr_t)stream <= (uintptr_t)CU_STREAM_PER_THREAD)
        return require_context();
    GT_CU_REQUIRE(gt_sim_handle_is_open(&gt_sim_stream_kind, stream), CUDA_ERROR_INVALID_HANDLE,
                  "%s is %p, which is not a stream, or has been destroyed", name, (void *)stream);
    switch_to(gt_sim_handle_context(stream));
    return CUDA_SUCCESS;
}
