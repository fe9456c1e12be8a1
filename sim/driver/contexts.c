/* Creating contexts, and each thread's stack of them. The runtime keeps the top of that. */
#include "cuda_handlers.h"

#include "runtime/devices.h"

typedef struct covered {
    CUcontext context;
    struct covered *below;
} covered;

static _Thread_local covered *stack;

static void make_current(CUcontext context)
{
    gt_sim_context_set_current(context);
    gt_sim_set_current_device(context ? context->device : 0);
}

static void push(CUcontext context)
{
    if (gt_sim_context_current())
        stack = gt_sim_duplicate(&(covered){gt_sim_context_current(), stack}, sizeof *stack);
    make_current(context);
}

static void pop(void)
{
    covered *top = stack;
    make_current(top ? top->context : NULL);
    stack = top ? top->below : NULL;
    free(top);
}

static gt_cu_status check_flags(unsigned flags)
{
    GT_CU_EXPECT(gt_sim_are_context_flags(flags), "its flags are 0x%x", flags);
    return CUDA_SUCCESS;
}

/* A primary context may be made current while it is inactive. */
static gt_cu_status check_for_stack(CUcontext context)
{
    bool is_primary = gt_sim_context_exists(context) && context->is_primary;
    return is_primary ? CUDA_SUCCESS : gt_cu_check_context("context", context);
}

gt_cu_status gt_cu_ctx_create(CUcontext *context, CUctxCreateParams *parameters, unsigned int flags,
                              CUdevice device)
{
    GT_CU_TRY(check_flags(flags));
    GT_CU_REQUIRE(!parameters || !parameters->numExecAffinityParams,
                  CUDA_ERROR_UNSUPPORTED_EXEC_AFFINITY, "this GPU has no execution affinity");
    GT_CU_REQUIRE(!parameters || !parameters->cigParams, CUDA_ERROR_NOT_SUPPORTED,
                  "this GPU cannot share a context with graphics");
    GT_CU_TRY(gt_sim_start_idle());
    gt_sim_make_context(device);
    push(*context = gt_sim_context_create(device, flags));
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_destroy(CUcontext context)
{
    GT_CU_REQUIRE(!context->is_primary, CUDA_ERROR_INVALID_CONTEXT,
                  "a primary context must be released, not destroyed");
    gt_sim_context_end(context);
    if (gt_sim_context_current() == context)
        pop();
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_push_current(CUcontext context)
{
    GT_CU_EXPECT(context, "context is NULL");
    GT_CU_TRY(check_for_stack(context));
    push(context);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_pop_current(CUcontext *context)
{
    if (!gt_sim_context_current())
        return CUDA_ERROR_INVALID_CONTEXT;
    if (context)
        *context = gt_sim_context_current();
    pop();
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_set_current(CUcontext context)
{
    if (!context) {
        pop();
        return CUDA_SUCCESS;
    }
    GT_CU_TRY(check_for_stack(context));
    make_current(context);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_get_current(CUcontext *context)
{
    *context = gt_sim_context_current();
    return CUDA_SUCCESS;
}

/* A primary context keeps its device while it is inactive. */
gt_cu_status gt_cu_ctx_get_device(CUdevice *device)
{
    CUcontext context = gt_sim_context_current();
    if (!context || !context->is_primary)
        GT_CU_TRY(gt_cu_use_context(NULL));
    *device = gt_sim_current_device();
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_get_id(CUcontext context, unsigned long long *id)
{
    GT_CU_TRY(gt_cu_use_context(context));
    context = gt_sim_context_current();
    *id = (unsigned long long)context->generation << 32 | context->id;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_get_api_version(CUcontext context, unsigned int *version)
{
    enum { LAST_CHANGE_TO_CONTEXTS = 3020 };
    GT_CU_TRY(gt_cu_use_context(context));
    *version = LAST_CHANGE_TO_CONTEXTS;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_get_flags(unsigned int *flags)
{
    *flags = gt_sim_context_current()->flags;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_set_flags(unsigned int flags)
{
    GT_CU_TRY(check_flags(flags));
    gt_sim_context_current()->flags = flags;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_ctx_enable_peer_access(CUcontext context, unsigned int flags)
{
    GT_CU_REQUIRE(context->device != gt_sim_current_device(), CUDA_ERROR_PEER_ACCESS_UNSUPPORTED,
                  "both contexts are on GPU %d", context->device);
    return (gt_cu_status)cudaDeviceEnablePeerAccess(context->device, flags);
}

gt_cu_status gt_cu_ctx_disable_peer_access(CUcontext context)
{
    return (gt_cu_status)cudaDeviceDisablePeerAccess(context->device);
}

gt_cu_status gt_cu_device_primary_ctx_retain(CUcontext *context, CUdevice device)
{
    *context = gt_sim_context_primary(device);
    (*context)->references++;
    (*context)->is_active = true;
    gt_sim_make_context(device);
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_primary_ctx_reset(CUdevice device)
{
    gt_cu_use_device(device);
    return (gt_cu_status)cudaDeviceReset();
}

gt_cu_status gt_cu_device_primary_ctx_release(CUdevice device)
{
    CUcontext context = gt_sim_context_primary(device);
    gt_sim_lock();
    int before = context->references;
    context->references -= before > 0;
    if (before == 1)
        context->is_held_by_runtime = false;
    gt_sim_unlock();
    GT_CU_REQUIRE(before, CUDA_ERROR_INVALID_CONTEXT, "GPU %d's primary context is not retained",
                  device);
    return before == 1 ? gt_cu_device_primary_ctx_reset(device) : CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_primary_ctx_set_flags(CUdevice device, unsigned int flags)
{
    GT_CU_TRY(check_flags(flags));
    gt_sim_context_primary(device)->flags = flags;
    return CUDA_SUCCESS;
}

gt_cu_status gt_cu_device_primary_ctx_get_state(CUdevice device, unsigned int *flags,
                                                int *is_active)
{
    *flags = gt_sim_context_primary(device)->flags;
    *is_active = gt_sim_context_primary(device)->is_active;
    return CUDA_SUCCESS;
}
