#include "streams.h"

#include "core/output.h"
#include "core/report.h"
#include "stream_state.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { GREATEST_PRIORITY = -5 };

static _Atomic unsigned long long last_id = 2; /* 1 and 2 are the default streams */

cudaError_t gt_sim_stream_check(cudaStream_t stream)
{
    GT_SIM_ENTER_STREAM(stream, true);
    return cudaSuccess;
}

int gt_sim_stream_device(cudaStream_t stream)
{
    return gt_sim_stream_resolve(stream)->device;
}

/* A framework's allocator submits the other kinds while it holds a lock. */
static bool may_ask_script(gt_sim_work_kind kind)
{
    return kind == GT_SIM_COPY_WORK || kind == GT_SIM_FILL_WORK || kind == GT_SIM_LIBRARY_WORK;
}

cudaError_t gt_sim_submit_alone(cudaStream_t stream, gt_sim_work work, unsigned devices)
{
    static const enum cudaGraphNodeType node_types[] = {
        [GT_SIM_NO_WORK] = cudaGraphNodeTypeEmpty,
        [GT_SIM_KERNEL_WORK] = cudaGraphNodeTypeKernel,
        [GT_SIM_COPY_WORK] = cudaGraphNodeTypeMemcpy,
        [GT_SIM_FILL_WORK] = cudaGraphNodeTypeMemset,
        [GT_SIM_LIBRARY_WORK] = cudaGraphNodeTypeKernel,
        [GT_SIM_HOST_WORK] = cudaGraphNodeTypeHost,
        [GT_SIM_RUNTIME_WORK] = cudaGraphNodeTypeEventRecord,
        [GT_SIM_ALLOC_WORK] = cudaGraphNodeTypeMemAlloc,
        [GT_SIM_FREE_WORK] = cudaGraphNodeTypeMemFree,
    };
    cudaGraphNode_t node;
    GT_SIM_ENTER_STREAM(stream, true);
    if (gt_sim_in_kernel()) {
        gt_sim_work_defer(&work);
        return cudaSuccess;
    }
    GT_SIM_REQUIRE(work.kind != GT_SIM_KERNEL_WORK || stream->device == gt_sim_current_device(),
                   cudaErrorInvalidResourceHandle);
    if (stream->capture)
        return gt_sim_capture(stream, node_types[work.kind], work, &node);
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    work.device = stream->device;
    if (work.kind == GT_SIM_HOST_WORK)
        gt_sim_work_keep(&work);
    else if (!work.origin)
        work.origin = may_ask_script(work.kind) ? gt_sim_origin_in_script() : gt_sim_origin_here();
    gt_sim_stream_order_submit_alone(gt_sim_stream_order_of(stream), &work, devices);
    return cudaSuccess;
}

cudaError_t gt_sim_submit(cudaStream_t stream, gt_sim_work work)
{
    return gt_sim_submit_alone(stream, work, 0);
}

static cudaError_t await_and_clear(gt_sim_vclock pending)
{
    gt_sim_queue_await(&pending);
    gt_sim_vclock_clear(&pending);
    return gt_sim_synchronize();
}

cudaError_t gt_sim_stream_await(cudaStream_t stream)
{
    if (gt_sim_in_kernel() || gt_sim_stream_is_capturing(stream))
        return cudaSuccess;
    return await_and_clear(gt_sim_stream_order_pending(gt_sim_stream_order_of(stream)));
}

cudaError_t gt_sim_devices_await(unsigned devices)
{
    return gt_sim_in_kernel() ? cudaSuccess : await_and_clear(gt_sim_devices_pending(devices));
}

static int clamp_priority(int priority)
{
    return priority > 0 ? 0 : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY : priority;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority)
{
    GT_SIM_ENTER(stream && flags <= cudaStreamNonBlocking);
    *stream = gt_sim_handle_open(&gt_sim_stream_kind);
    (*stream)->id = ++last_id;
    (*stream)->device = gt_sim_current_device();
    (*stream)->flags = flags;
    (*stream)->priority = clamp_priority(priority);
    (*stream)->order = gt_sim_alloc(sizeof *(*stream)->order);
    if (!gt_sim_in_kernel())
        gt_sim_stream_order_open((*stream)->order,
                                 flags ? GT_SIM_NON_BLOCKING_STREAM : GT_SIM_BLOCKING_STREAM);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags)
{
    return cudaStreamCreateWithPriority(stream, flags, 0);
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithPriority(stream, cudaStreamDefault, 0);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_handle_is_open(&gt_sim_stream_kind, stream),
                   cudaErrorInvalidResourceHandle);
    gt_sim_capture_remove_stream(stream);
    gt_sim_stream_order_close(stream->order);
    free(stream->order);
    gt_sim_handle_close(&gt_sim_stream_kind, stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    GT_SIM_ENTER_STREAM(stream, true);
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    return gt_sim_fail(gt_sim_stream_await(stream));
}

/* cudaErrorNotReady is an answer, and does not become the last error. */
cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    GT_SIM_ENTER_STREAM(stream, true);
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    gt_sim_vclock pending = gt_sim_stream_order_pending(gt_sim_stream_order_of(stream));
    bool has_finished = gt_sim_queue_query(&pending);
    gt_sim_vclock_clear(&pending);
    return has_finished ? gt_sim_fail(gt_sim_synchronize()) : cudaErrorNotReady;
}

cudaError_t cudaDeviceSynchronize(void)
{
    if (gt_sim_in_kernel())
        gt_sim_unsupported("cudaDeviceSynchronize in a kernel", NULL, 0);
    GT_SIM_ENTER(true);
    GT_SIM_TRY(gt_sim_capture_check_device());
    return gt_sim_fail(gt_sim_devices_await(1U << gt_sim_current_device()));
}

cudaError_t cudaThreadSynchronize(void)
{
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags)
{
    GT_SIM_ENTER_STREAM(stream, flags);
    *flags = stream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    GT_SIM_ENTER_STREAM(stream, priority);
    *priority = stream->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device)
{
    GT_SIM_ENTER_STREAM(stream, device);
    *device = stream->device;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    GT_SIM_ENTER_STREAM(stream, id);
    *id = stream->id;
    return cudaSuccess;
}

static bool is_valid_window(const struct cudaAccessPolicyWindow *window)
{
    int max_size = 0;
    cudaDeviceGetAttribute(&max_size, cudaDevAttrMaxAccessPolicyWindowSize, 0);
    return !window->num_bytes ||
           (window->num_bytes <= (size_t)max_size && window->hitRatio >= 0 &&
            window->hitRatio <= 1 && window->missProp != cudaAccessPropertyPersisting);
}

/* No attribute changes how work runs here. */
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value)
{
    GT_SIM_ENTER_STREAM(stream, value);
    switch (attribute) {
    case cudaStreamAttributePriority:
        stream->priority = clamp_priority(value->priority);
        return cudaSuccess;
    case cudaStreamAttributeAccessPolicyWindow:
        GT_SIM_REQUIRE(is_valid_window(&value->accessPolicyWindow), cudaErrorInvalidValue);
        stream->window = value->accessPolicyWindow;
        return cudaSuccess;
    case cudaStreamAttributeSynchronizationPolicy:
        GT_SIM_REQUIRE((unsigned)value->syncPolicy <= cudaSyncPolicyBlockingSync,
                       cudaErrorInvalidValue);
        stream->policy = value->syncPolicy;
        return cudaSuccess;
    case cudaLaunchAttributeMemSyncDomainMap:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributeNvlinkUtilCentricScheduling:
        return cudaSuccess;
    default:
        return gt_sim_fail(cudaErrorInvalidValue);
    }
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value)
{
    GT_SIM_ENTER_STREAM(stream, value);
    if (attribute == cudaStreamAttributePriority)
        value->priority = stream->priority;
    else if (attribute == cudaStreamAttributeAccessPolicyWindow)
        value->accessPolicyWindow = stream->window;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
        value->syncPolicy = stream->policy ? stream->policy : cudaSyncPolicyAuto;
    else
        return gt_sim_fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
{
    GT_SIM_ENTER_STREAM(to, true);
    GT_SIM_ENTER_STREAM(from, true);
    GT_SIM_REQUIRE(to->device == from->device, cudaErrorInvalidValue);
    to->priority = from->priority;
    to->window = from->window;
    to->policy = from->policy;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    GT_SIM_ENTER(true);
    if (least)
        *least = 0;
    if (greatest)
        *greatest = GREATEST_PRIORITY;
    return cudaSuccess;
}

static void call_host(const void *data)
{
    const struct cudaHostNodeParams *params = data;
    gt_sim_output_flush();
    if (!gt_sim_sticky_error())
        gt_sim_run_callback(params->fn, params->userData);
}

gt_sim_work gt_sim_host_work(const struct cudaHostNodeParams *params)
{
    return (gt_sim_work){GT_SIM_HOST_WORK, .call = {call_host, params, sizeof *params,
                                                    .identity = (const void *)(uintptr_t)params->fn,
                                                    .argument = params->userData}};
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    GT_SIM_ENTER(function);
    return gt_sim_submit(stream, gt_sim_host_work(&(struct cudaHostNodeParams){function, data}));
}

typedef struct {
    cudaStreamCallback_t function;
    cudaStream_t stream;
    void *data;
} stream_callback;

static void pass_status(void *data)
{
    const stream_callback *callback = data;
    callback->function(callback->stream, gt_sim_synchronize(), callback->data);
}

/* Unlike a host function, it is called after a fault too. */
static void call_stream_callback(const void *data)
{
    gt_sim_run_callback(pass_status, (void *)data);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned int flags)
{
    GT_SIM_ENTER(callback && !flags);
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    stream_callback added = {callback, stream, data};
    gt_sim_call call = {call_stream_callback, &added, sizeof added,
                        .identity = (const void *)(uintptr_t)callback, .argument = data};
    return gt_sim_submit(stream, (gt_sim_work){GT_SIM_HOST_WORK, .call = call});
}
