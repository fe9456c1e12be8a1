#include "stream_state.h"

#include "core/report.h"

gt_sim_handle_kind gt_sim_stream_kind = {.size = sizeof(struct CUstream_st), .in_context = true};

static _Thread_local struct CUstream_st legacy_stream = {.id = 1}, per_thread_stream = {.id = 2};
/* One for each device. A library that is loaded by dlopen has little room for thread-locals. */
static _Thread_local gt_sim_stream_order *per_thread_orders;
static _Thread_local bool default_is_per_thread;

bool gt_sim_default_stream_swap(bool is_per_thread)
{
    bool before = default_is_per_thread;
    default_is_per_thread = is_per_thread;
    return before;
}

cudaStream_t gt_sim_stream_resolve(cudaStream_t stream)
{
    if (stream == &legacy_stream || stream == &per_thread_stream)
        return stream;
    /* The tail-launch and fire-and-forget streams exist only in kernels. */
    cudaStream_t last_builtin = gt_sim_in_kernel() ? cudaStreamFireAndForget : cudaStreamPerThread;
    if ((uintptr_t)stream > (uintptr_t)last_builtin)
        return gt_sim_handle_is_open(&gt_sim_stream_kind, stream) ? stream : NULL;
    if (!stream && default_is_per_thread)
        stream = cudaStreamPerThread;
    cudaStream_t builtin = stream == cudaStreamPerThread ? &per_thread_stream : &legacy_stream;
    builtin->device = gt_sim_current_device();
    return builtin;
}

bool gt_sim_stream_is_legacy(cudaStream_t stream)
{
    return stream == &legacy_stream;
}

gt_sim_stream_order *gt_sim_stream_order_of(cudaStream_t stream)
{
    stream = gt_sim_stream_resolve(stream);
    if (stream == &legacy_stream)
        return gt_sim_stream_order_legacy(stream->device);
    if (stream != &per_thread_stream)
        return stream->order;
    if (!per_thread_orders)
        per_thread_orders = gt_sim_alloc(GT_SIM_MAX_DEVICES * sizeof *per_thread_orders);
    gt_sim_stream_order *order = &per_thread_orders[stream->device];
    if (order->label.type != GT_SIM_PER_THREAD_STREAM)
        gt_sim_stream_order_open(order, GT_SIM_PER_THREAD_STREAM);
    return order;
}
