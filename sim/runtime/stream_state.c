#include "stream_state.h"

gt_sim_handle_kind gt_sim_stream_kind = {.size = sizeof(struct CUstream_st), .in_context = true};

static _Thread_local struct CUstream_st legacy_stream = {.id = 1}, per_thread_stream = {.id = 2};

cudaStream_t gt_sim_stream_resolve(cudaStream_t stream)
{
    if (stream == &legacy_stream || stream == &per_thread_stream)
        return stream;
    /* The tail-launch and fire-and-forget streams exist only in kernels. */
    cudaStream_t last_builtin = gt_sim_in_kernel() ? cudaStreamFireAndForget : cudaStreamPerThread;
    if ((uintptr_t)stream > (uintptr_t)last_builtin)
        return gt_sim_handle_is_open(&gt_sim_stream_kind, stream) ? stream : NULL;
    cudaStream_t builtin = stream == cudaStreamPerThread ? &per_thread_stream : &legacy_stream;
    builtin->device = gt_sim_current_device();
    return builtin;
}

bool gt_sim_stream_is_legacy(cudaStream_t stream)
{
    return stream == &legacy_stream;
}
