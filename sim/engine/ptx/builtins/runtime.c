/* The part of the runtime API that kernels may call. The runtime knows when its caller is a kernel;
 * only the results have to be carried into the kernel's memory. */
#include "cuda_runtime_api.h"
#include "gputest/abi.h"
#include "protocol/causes.h"
#include "runtime/allocations.h"
#include "runtime/functions.h"
#include "runtime/launch.h"
#include "tables.h"

#define POINTER GT_PTX_POINTER
#define SIZE(index) GT_PTX_ARGUMENT(index, u64)
#define WORD(index) GT_PTX_ARGUMENT(index, u32)
#define INT(index) GT_PTX_ARGUMENT(index, s32)
#define KIND(index) ((enum cudaMemcpyKind)WORD(index))

/* X(name, signature, arguments) */
#define PLAIN_CALLS(X)                                                                             \
    X(cudaGetLastError, "4:", )                                                                    \
    X(cudaPeekAtLastError, "4:", )                                                                 \
    X(cudaDeviceSynchronize, "4:", )                                                               \
    X(cudaMemcpyAsync, "4:88848", POINTER(0), POINTER(1), SIZE(2), KIND(3), POINTER(4))            \
    X(cudaMemcpy2DAsync, "4:88888848", POINTER(0), SIZE(1), POINTER(2), SIZE(3), SIZE(4), SIZE(5), \
      KIND(6), POINTER(7))                                                                         \
    X(cudaMemsetAsync, "4:8488", POINTER(0), INT(1), SIZE(2), POINTER(3))                          \
    X(cudaMemset2DAsync, "4:884888", POINTER(0), SIZE(1), INT(2), SIZE(3), SIZE(4), POINTER(5))    \
    X(cudaGraphLaunch, "4:88", POINTER(0), POINTER(1))                                             \
    X(cudaStreamDestroy, "4:8", POINTER(0))                                                        \
    X(cudaStreamWaitEvent, "4:884", POINTER(0), POINTER(1), WORD(2))                               \
    X(cudaEventRecord, "4:88", POINTER(0), POINTER(1))                                             \
    X(cudaEventDestroy, "4:8", POINTER(0))

/* X(name, signature, type, arguments) for those whose first argument points to their result. */
#define CALLS_WITH_RESULT(X)                                                                       \
    X(cudaRuntimeGetVersion, "4:8", int, &result)                                                  \
    X(cudaGetDevice, "4:8", int, &result)                                                          \
    X(cudaGetDeviceCount, "4:8", int, &result)                                                     \
    X(cudaDeviceGetAttribute, "4:844", int, &result, (enum cudaDeviceAttr)WORD(1), INT(2))         \
    X(cudaDeviceGetLimit, "4:84", size_t, &result, (enum cudaLimit)WORD(1))                        \
    X(cudaFuncGetAttributes, "4:88", struct cudaFuncAttributes, &result, POINTER(1))               \
    X(cudaOccupancyMaxActiveBlocksPerMultiprocessor, "4:8848", int, &result, POINTER(1), INT(2),   \
      SIZE(3))                                                                                     \
    X(cudaMalloc, "4:88", void *, &result, SIZE(1))                                                \
    X(cudaStreamCreateWithFlags, "4:84", cudaStream_t, &result, WORD(1))                           \
    X(cudaEventCreateWithFlags, "4:84", cudaEvent_t, &result, WORD(1))

#define DEFINE_PLAIN(name, signature, ...)                                                         \
    static void run_##name(const gt_ptx_call *call)                                                \
    {                                                                                              \
        GT_PTX_EACH_LANE(lane, call->mask)                                                         \
            call->results->u32[lane] = name(__VA_ARGS__);                                          \
    }
#define DEFINE_WITH_RESULT(name, signature, type, ...)                                             \
    static void run_##name(const gt_ptx_call *call)                                                \
    {                                                                                              \
        GT_PTX_EACH_LANE(lane, call->mask) {                                                       \
            type result = {0};                                                                     \
            call->results->u32[lane] = name(__VA_ARGS__);                                          \
            gt_ptx_write(call, lane, SIZE(0), &result, sizeof(type));                              \
        }                                                                                          \
    }

PLAIN_CALLS(DEFINE_PLAIN)
CALLS_WITH_RESULT(DEFINE_WITH_RESULT)

static void run_free(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        bool is_freed = !POINTER(0) || gt_sim_release(GT_SIM_HEAP_MEMORY, POINTER(0));
        call->results->u32[lane] = is_freed ? cudaSuccess : gt_sim_fail(cudaErrorInvalidValue);
    }
}

static void run_set_conditional(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        cudaGraphSetConditional(SIZE(0), WORD(1));
}

static void run_get_current_graph(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->u64[lane] = (uintptr_t)cudaGetCurrentGraphExec();
}

/* A launch is these two calls, with the stores of its arguments between them. */

static void run_get_parameter_buffer(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->u64[lane] =
            (uintptr_t)gt_sim_allocate(GT_SIM_HEAP_MEMORY, SIZE(1) + !SIZE(1), 0);
}

static cudaError_t launch(const gt_ptx_call *call, unsigned lane)
{
    const gt_sim_kernel *kernel = gt_sim_function_find(POINTER(0)).kernel;
    gt_sim_allocation buffer = {0};
    GT_SIM_REQUIRE(kernel, cudaErrorInvalidDeviceFunction);
    gt_sim_allocations_find(POINTER(1), &buffer);
    GT_SIM_REQUIRE(!kernel->parameter_size ||
                       (buffer.start == POINTER(1) && buffer.size >= kernel->parameter_size),
                   cudaErrorInvalidValue);
    gt_sim_configure((dim3){WORD(2), WORD(3), WORD(4)}, (dim3){WORD(5), WORD(6), WORD(7)}, WORD(8),
                     POINTER(9));
    gt_sim_launch_configured(kernel, POINTER(1), NULL);
    return cudaPeekAtLastError();
}

static void run_launch(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask) {
        call->results->u32[lane] = launch(call, lane);
        gt_sim_release(GT_SIM_HEAP_MEMORY, POINTER(1));
    }
}

/* For our own headers */

static bool is_cooperative(const gt_ptx_call *call)
{
    return gt_ptx_caller_of(call, (unsigned)__builtin_ctz(call->mask)).grid->cooperative;
}

static void run_is_cooperative(const gt_ptx_call *call)
{
    GT_PTX_EACH_LANE(lane, call->mask)
        call->results->u32[lane] = is_cooperative(call);
}

static void run_require_cooperative(const gt_ptx_call *call)
{
    if (!is_cooperative(call))
        gt_sim_fault(cudaErrorLaunchFailure, GT_CAUSE_CRASH,
                     "a grid barrier without cudaLaunchCooperativeKernel");
}

/* The call's place is better than the one that it names, which may be in a library. */
static void run_unsupported(const gt_ptx_call *call)
{
    unsigned lane = (unsigned)__builtin_ctz(call->mask);
    gt_sim_unsupported(gt_ptx_read_string(call, lane, SIZE(0)), NULL, 0);
}

#define ROW(name, signature, ...) {#name, signature, .run = run_##name},

const gt_ptx_builtin gt_ptx_runtime_builtins[] = {
    PLAIN_CALLS(ROW) CALLS_WITH_RESULT(ROW){"cudaFree", "4:8", .run = run_free},
    {"cudaGraphSetConditional", ":84", .run = run_set_conditional},
    {"cudaGetCurrentGraphExec", "8:", .run = run_get_current_graph},
    {"cudaGetParameterBuffer", "8:88", .run = run_get_parameter_buffer},
    {"cudaLaunchDevice", "4:8844444448", .run = run_launch},
    {"gt_sim_is_cooperative", "4:", .run = run_is_cooperative, GT_PTX_BUILTIN_REPEATABLE},
    {"gt_sim_require_cooperative", ":", .run = run_require_cooperative, GT_PTX_BUILTIN_REPEATABLE},
    {"gt_sim_unsupported", ":884", .run = run_unsupported},
    {0},
};
