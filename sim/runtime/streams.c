#include "streams.h"

#include "core/report.h"
#include "handles.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { GREATEST_PRIORITY = -5 };

typedef struct capture {
    unsigned long long id;
    cudaGraph_t graph;
    cudaStream_t origin; /* the first of the streams that take part */
    const void *thread;  /* that began it, unless the mode is relaxed */
    bool spoilt;
    bool borrows_graph;
    size_t earlier_nodes; /* that the graph had before */
    struct capture *next;
} capture;

struct CUstream_st {
    unsigned long long id;
    int device, priority;
    unsigned flags;
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy;
    capture *capture;
    gt_sim_nodes after; /* what the next captured node depends on */
    cudaStream_t next_in_capture;
};

static gt_sim_handle_kind stream_kind = {.size = sizeof(struct CUstream_st)};
static _Atomic unsigned long long last_id = 2;
static capture *_Atomic captures;

static _Thread_local struct CUstream_st legacy_stream = {.id = 1}, own_stream = {.id = 2};
static _Thread_local enum cudaStreamCaptureMode own_mode;

/* NULL for a handle that is no stream. The default streams are those of the current device. */
static cudaStream_t resolve(cudaStream_t stream)
{
    if ((uintptr_t)stream > (uintptr_t)cudaStreamFireAndForget)
        return gt_sim_handle_is_open(&stream_kind, stream) ? stream : NULL;
    cudaStream_t standard = stream == cudaStreamPerThread ? &own_stream : &legacy_stream;
    standard->device = gt_sim_current_device();
    return standard;
}

/* Starts an API function, and turns its handle into the stream itself. */
#define ENTER_STREAM(stream, arguments_are_valid)                                                  \
    do {                                                                                           \
        GT_SIM_ENTER(arguments_are_valid);                                                         \
        (stream) = resolve(stream);                                                                \
        GT_SIM_REQUIRE(stream, cudaErrorInvalidResourceHandle);                                    \
    } while (0)

cudaError_t gt_sim_stream_check(cudaStream_t stream)
{
    ENTER_STREAM(stream, true);
    return cudaSuccess;
}

bool gt_sim_stream_is_capturing(cudaStream_t stream)
{
    stream = resolve(stream);
    return stream && stream->capture;
}

/* Spoils the captures for which `applies` is true, and says whether there were any. */
static bool spoil_captures(bool (*applies)(const capture *))
{
    bool any = false;
    if (!captures || gt_sim_in_kernel())
        return false;
    gt_sim_lock();
    for (capture *c = captures; c; c = c->next) {
        if (applies(c))
            any = c->spoilt = true;
    }
    gt_sim_unlock();
    return any;
}

static bool is_strict_here(const capture *c)
{
    return c->thread == &own_stream && own_mode != cudaStreamCaptureModeRelaxed;
}

static bool blocks_legacy_stream(const capture *c)
{
    return !(c->origin->flags & cudaStreamNonBlocking) &&
           c->origin->device == gt_sim_current_device();
}

cudaError_t gt_sim_capture_forbid(void)
{
    return spoil_captures(is_strict_here) ? cudaErrorStreamCaptureUnsupported : cudaSuccess;
}

cudaError_t gt_sim_capture(cudaStream_t stream, enum cudaGraphNodeType type, gt_sim_work work,
                           cudaGraphNode_t *node)
{
    ENTER_STREAM(stream, true);
    GT_SIM_REQUIRE(!stream->capture->spoilt, cudaErrorStreamCaptureInvalidated);
    work.device = stream->device;
    gt_sim_lock();
    *node = gt_sim_graph_add(stream->capture->graph, type, &work, stream->after);
    gt_sim_unlock();
    stream->after.count = 0;
    gt_sim_nodes_add(&stream->after, *node);
    return cudaSuccess;
}

cudaError_t gt_sim_submit(cudaStream_t stream, gt_sim_work work)
{
    static const enum cudaGraphNodeType node_types[] = {
        [GT_SIM_NO_WORK] = cudaGraphNodeTypeEmpty,
        [GT_SIM_KERNEL_WORK] = cudaGraphNodeTypeKernel,
        [GT_SIM_COPY_WORK] = cudaGraphNodeTypeMemcpy,
        [GT_SIM_FILL_WORK] = cudaGraphNodeTypeMemset,
        [GT_SIM_LIBRARY_WORK] = cudaGraphNodeTypeKernel,
        [GT_SIM_HOST_WORK] = cudaGraphNodeTypeHost,
    };
    cudaGraphNode_t node;
    if (gt_sim_stream_is_capturing(stream))
        return gt_sim_capture(stream, node_types[work.kind], work, &node);
    ENTER_STREAM(stream, true);
    GT_SIM_REQUIRE(stream != &legacy_stream || !spoil_captures(blocks_legacy_stream),
                   cudaErrorStreamCaptureImplicit);
    GT_SIM_REQUIRE(work.kind != GT_SIM_KERNEL_WORK || gt_sim_in_kernel() ||
                       stream->device == gt_sim_current_device(),
                   cudaErrorInvalidResourceHandle);
    work.device = stream->device;
    gt_sim_work_run(&work);
    return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned int flags, int priority)
{
    GT_SIM_ENTER(stream && flags <= cudaStreamNonBlocking);
    *stream = gt_sim_handle_open(&stream_kind);
    (*stream)->id = ++last_id;
    (*stream)->device = gt_sim_current_device();
    (*stream)->flags = flags;
    (*stream)->priority = priority > 0                   ? 0
                          : priority < GREATEST_PRIORITY ? GREATEST_PRIORITY
                                                         : priority;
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

static void leave_capture(cudaStream_t stream)
{
    cudaStream_t *link = &stream->capture->origin;
    while (*link != stream)
        link = &(*link)->next_in_capture;
    *link = stream->next_in_capture;
    stream->capture = NULL;
    stream->next_in_capture = NULL;
    gt_sim_nodes_clear(&stream->after);
}

/* Returns its graph, unless that is to be dropped. */
static cudaGraph_t end_capture(capture *ended, bool drops_graph)
{
    gt_sim_lock();
    while (ended->origin)
        leave_capture(ended->origin);
    if (captures == ended)
        captures = ended->next;
    for (capture *c = captures; c; c = c->next) {
        if (c->next == ended)
            c->next = ended->next;
    }
    gt_sim_unlock();
    cudaGraph_t graph = ended->graph;
    if (drops_graph && !ended->borrows_graph)
        gt_sim_graph_close(graph);
    free(ended);
    return drops_graph ? NULL : graph;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    GT_SIM_ENTER(true);
    GT_SIM_REQUIRE(gt_sim_handle_is_open(&stream_kind, stream), cudaErrorInvalidResourceHandle);
    if (stream->capture && stream->capture->origin == stream)
        end_capture(stream->capture, true);
    else if (stream->capture)
        leave_capture(stream);
    gt_sim_handle_close(&stream_kind, stream);
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    ENTER_STREAM(stream, true);
    if (stream->capture) {
        stream->capture->spoilt = true;
        return gt_sim_fail(cudaErrorStreamCaptureUnsupported);
    }
    return gt_sim_fail(gt_sim_synchronize());
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaDeviceSynchronize(void)
{
    if (gt_sim_in_kernel())
        gt_sim_unsupported("cudaDeviceSynchronize in a kernel", NULL, 0);
    GT_SIM_ENTER(true);
    GT_SIM_TRY(gt_sim_capture_forbid());
    /* Another host thread may be in the middle of a launch. */
    gt_sim_lock_work();
    gt_sim_unlock_work();
    return gt_sim_fail(gt_sim_synchronize());
}

cudaError_t cudaThreadSynchronize(void)
{
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned int *flags)
{
    ENTER_STREAM(stream, flags);
    *flags = stream->flags;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    ENTER_STREAM(stream, priority);
    *priority = stream->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device)
{
    ENTER_STREAM(stream, device);
    *device = stream->device;
    return cudaSuccess;
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id)
{
    ENTER_STREAM(stream, id);
    *id = stream->id;
    return cudaSuccess;
}

/* All but the priority are hints about caches and waiting. */
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   const cudaStreamAttrValue *value)
{
    ENTER_STREAM(stream, value);
    if (attribute == cudaStreamAttributePriority)
        stream->priority = value->priority;
    else if (attribute == cudaStreamAttributeAccessPolicyWindow)
        stream->window = value->accessPolicyWindow;
    else if (attribute == cudaStreamAttributeSynchronizationPolicy)
        stream->policy = value->syncPolicy;
    return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute,
                                   cudaStreamAttrValue *value)
{
    ENTER_STREAM(stream, value);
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
    ENTER_STREAM(to, true);
    ENTER_STREAM(from, true);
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
    params->fn(params->userData);
}

gt_sim_work gt_sim_host_work(const struct cudaHostNodeParams *params)
{
    return (gt_sim_work){GT_SIM_HOST_WORK, .call = {call_host, params, sizeof *params}};
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    GT_SIM_ENTER(function);
    return gt_sim_submit(stream, gt_sim_host_work(&(struct cudaHostNodeParams){function, data}));
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned int flags)
{
    GT_SIM_ENTER(callback && !flags);
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_REQUIRE(!gt_sim_stream_is_capturing(stream), cudaErrorStreamCaptureUnsupported);
    callback(stream, gt_sim_synchronize(), data);
    return cudaSuccess;
}

/* `graph` is NULL for a new one. */
static cudaError_t begin_capture(cudaStream_t stream, cudaGraph_t graph,
                                 enum cudaStreamCaptureMode mode)
{
    ENTER_STREAM(stream, (unsigned)mode <= cudaStreamCaptureModeRelaxed);
    GT_SIM_REQUIRE(stream != &legacy_stream, cudaErrorStreamCaptureUnsupported);
    GT_SIM_REQUIRE(!stream->capture, cudaErrorIllegalState);
    capture *begun = gt_sim_alloc(sizeof *begun);
    begun->id = ++last_id;
    begun->graph = graph ? graph : gt_sim_graph_open();
    begun->borrows_graph = graph;
    begun->earlier_nodes = begun->graph->nodes.count;
    begun->origin = stream;
    begun->thread = mode == cudaStreamCaptureModeRelaxed ? NULL : &own_stream;
    stream->capture = begun;
    gt_sim_lock();
    begun->next = captures;
    captures = begun;
    gt_sim_unlock();
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    return begin_capture(stream, NULL, mode);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *after,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          enum cudaStreamCaptureMode mode)
{
    GT_SIM_ENTER(gt_sim_graph_holds(graph, after, count));
    GT_SIM_TRY(begin_capture(stream, graph, mode));
    return cudaStreamUpdateCaptureDependencies(stream, (cudaGraphNode_t *)after, edges, count,
                                               cudaStreamAddCaptureDependencies);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned int flags)
{
    (void)edges;
    ENTER_STREAM(stream, flags <= cudaStreamSetCaptureDependencies);
    GT_SIM_REQUIRE(stream->capture, cudaErrorIllegalState);
    GT_SIM_REQUIRE(gt_sim_graph_holds(stream->capture->graph, after, count), cudaErrorInvalidValue);
    /* `after` may be the stream's own list. */
    gt_sim_nodes updated = {0};
    if (flags == cudaStreamAddCaptureDependencies)
        gt_sim_nodes_add_all(&updated, stream->after);
    gt_sim_nodes_add_all(&updated, (gt_sim_nodes){after, count});
    gt_sim_nodes_clear(&stream->after);
    stream->after = updated;
    return cudaSuccess;
}

/* Whether each node comes before the end of the stream that began the capture. */
static bool is_joined(const capture *c)
{
    gt_sim_nodes nodes = c->graph->nodes;
    bool *reached = gt_sim_alloc(nodes.count * sizeof *reached), joined = true;
    for (size_t i = 0; i < c->origin->after.count; i++)
        reached[c->origin->after.items[i]->position] = true;
    for (size_t i = nodes.count; joined && i-- > c->earlier_nodes;) {
        joined = reached[i];
        for (size_t j = 0; j < nodes.items[i]->after.count; j++)
            reached[nodes.items[i]->after.items[j]->position] = true;
    }
    free(reached);
    return joined;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    ENTER_STREAM(stream, true);
    capture *c = stream->capture;
    GT_SIM_REQUIRE(c, cudaErrorIllegalState);
    GT_SIM_REQUIRE(graph || c->borrows_graph, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(c->origin == stream, cudaErrorStreamCaptureUnmatched);
    GT_SIM_REQUIRE(!c->thread || c->thread == &own_stream, cudaErrorStreamCaptureWrongThread);
    cudaError_t error = c->spoilt      ? cudaErrorStreamCaptureInvalidated
                        : is_joined(c) ? cudaSuccess
                                       : cudaErrorStreamCaptureUnjoined;
    cudaGraph_t captured = end_capture(c, error);
    if (graph)
        *graph = captured;
    return gt_sim_fail(error);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **after, const cudaGraphEdgeData **edges,
                                     size_t *count)
{
    ENTER_STREAM(stream, status);
    const capture *c = stream->capture;
    *status = !c          ? cudaStreamCaptureStatusNone
              : c->spoilt ? cudaStreamCaptureStatusInvalidated
                          : cudaStreamCaptureStatusActive;
    if (c && id)
        *id = c->id;
    if (c && graph)
        *graph = c->graph;
    if (after)
        *after = stream->after.items;
    if (edges)
        *edges = NULL;
    if (count)
        *count = stream->after.count;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    return cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    GT_SIM_ENTER(mode);
    enum cudaStreamCaptureMode before = own_mode;
    own_mode = *mode;
    *mode = before;
    return cudaSuccess;
}

void gt_sim_capture_mark(cudaStream_t stream, gt_sim_capture_point *point)
{
    stream = resolve(stream);
    gt_sim_nodes_clear(&point->after);
    gt_sim_nodes_add_all(&point->after, stream->after);
    point->capture = stream->capture ? stream->capture->id : 0;
}

static cudaError_t join(cudaStream_t stream, const gt_sim_capture_point *point)
{
    capture *c = captures;
    while (c && c->id != point->capture)
        c = c->next;
    if (!c)
        return cudaSuccess;
    if (stream == &legacy_stream)
        return cudaErrorStreamCaptureImplicit;
    if (stream->capture && stream->capture != c)
        return cudaErrorStreamCaptureMerge;
    if (!stream->capture) {
        stream->capture = c;
        stream->next_in_capture = c->origin->next_in_capture;
        c->origin->next_in_capture = stream;
    }
    gt_sim_nodes_add_all(&stream->after, point->after);
    return cudaSuccess;
}

cudaError_t gt_sim_capture_join(cudaStream_t stream, const gt_sim_capture_point *point)
{
    ENTER_STREAM(stream, true);
    gt_sim_lock();
    cudaError_t error = join(stream, point);
    gt_sim_unlock();
    return gt_sim_fail(error);
}
