#include "capture.h"

#include "core/report.h"
#include "stream_state.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct gt_sim_capture {
    unsigned long long id;
    cudaGraph_t graph;
    cudaStream_t origin; /* where it began, and the head of the list of its streams */
    enum cudaStreamCaptureMode mode;
    const void *thread; /* identifies the thread that began it */
    bool invalidated;
    bool borrows_graph;
    gt_sim_nodes detached; /* removed from a dependency set by the program; they need no join */
    gt_sim_nodes orphaned; /* the last nodes of destroyed streams; they still need one */
    struct gt_sim_capture *next;
} capture;

static _Atomic unsigned long long last_id;
static capture *_Atomic captures;
static _Thread_local enum cudaStreamCaptureMode thread_mode;

#define THIS_THREAD ((const void *)&thread_mode)

bool gt_sim_stream_is_capturing(cudaStream_t stream)
{
    stream = gt_sim_stream_resolve(stream);
    return stream && stream->capture;
}

cudaGraph_t gt_sim_capture_graph(cudaStream_t stream)
{
    return gt_sim_stream_resolve(stream)->capture->graph;
}

static cudaError_t invalidate(capture *c, cudaError_t error)
{
    c->invalidated = true;
    return error;
}

/* Whether any capture conflicts with a call. With `invalidates`, all that do are invalidated. */
static bool find_conflicts(bool (*conflicts)(const capture *), bool invalidates)
{
    bool any = false;
    if (!captures || gt_sim_in_kernel())
        return false;
    gt_sim_lock();
    for (capture *c = captures; c; c = c->next) {
        if (conflicts(c)) {
            any = true;
            c->invalidated |= invalidates;
        }
    }
    gt_sim_unlock();
    return any;
}

static bool forbids_unsafe_calls(const capture *c)
{
    if (thread_mode == cudaStreamCaptureModeRelaxed || c->mode == cudaStreamCaptureModeRelaxed)
        return false;
    return c->thread == THIS_THREAD ||
           (thread_mode == cudaStreamCaptureModeGlobal && c->mode == cudaStreamCaptureModeGlobal);
}

static bool has_stream_on(const capture *c, int device, bool blocking_only)
{
    for (cudaStream_t stream = c->origin; stream; stream = stream->next_in_capture) {
        if (stream->device == device && !(blocking_only && stream->flags & cudaStreamNonBlocking))
            return true;
    }
    return false;
}

static bool uses_current_device(const capture *c)
{
    return has_stream_on(c, gt_sim_current_device(), false);
}

static bool blocks_legacy_stream(const capture *c)
{
    return has_stream_on(c, gt_sim_current_device(), true);
}

cudaError_t gt_sim_capture_check_unsafe_call(void)
{
    return find_conflicts(forbids_unsafe_calls, true) ? cudaErrorStreamCaptureUnsupported
                                                      : cudaSuccess;
}

cudaError_t gt_sim_capture_check_device(void)
{
    return find_conflicts(uses_current_device, true) ? cudaErrorStreamCaptureUnsupported
                                                     : gt_sim_capture_check_unsafe_call();
}

cudaError_t gt_sim_capture_check_stream(cudaStream_t stream)
{
    stream = gt_sim_stream_resolve(stream);
    if (stream->capture)
        return invalidate(stream->capture, cudaErrorStreamCaptureUnsupported);
    if (gt_sim_stream_is_legacy(stream) && find_conflicts(blocks_legacy_stream, true))
        return cudaErrorStreamCaptureImplicit;
    return cudaSuccess;
}

cudaError_t gt_sim_capture(cudaStream_t stream, enum cudaGraphNodeType type, gt_sim_work work,
                           cudaGraphNode_t *node)
{
    GT_SIM_ENTER_STREAM(stream, true);
    GT_SIM_REQUIRE(!stream->capture->invalidated, cudaErrorStreamCaptureInvalidated);
    work.device = stream->device;
    gt_sim_work_keep(&work);
    gt_sim_lock();
    *node = gt_sim_graph_add(stream->capture->graph, type, &work, stream->after);
    gt_sim_unlock();
    stream->after.count = 0;
    gt_sim_nodes_add(&stream->after, *node);
    return cudaSuccess;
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

/* Returns its graph, or NULL with `drops_graph`. */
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
    graph->is_capturing = false;
    gt_sim_nodes_clear(&ended->detached);
    gt_sim_nodes_clear(&ended->orphaned);
    if (drops_graph && !ended->borrows_graph)
        gt_sim_graph_close(graph);
    free(ended);
    return drops_graph ? NULL : graph;
}

void gt_sim_capture_remove_stream(cudaStream_t stream)
{
    gt_sim_lock();
    if (stream->capture && stream->capture->origin == stream) {
        end_capture(stream->capture, true);
    } else if (stream->capture) {
        gt_sim_nodes_add_all(&stream->capture->orphaned, stream->after);
        leave_capture(stream);
    }
    gt_sim_unlock();
}

void gt_sim_captures_reset(int device)
{
    gt_sim_lock();
    for (capture *c = captures, *next; c; c = next) {
        next = c->next;
        if (has_stream_on(c, device, false))
            end_capture(c, true);
    }
    gt_sim_unlock();
}

/* `graph` is NULL for a new one. */
static cudaError_t begin_capture(cudaStream_t stream, cudaGraph_t graph,
                                 enum cudaStreamCaptureMode mode)
{
    GT_SIM_ENTER_STREAM(stream, (unsigned)mode <= cudaStreamCaptureModeRelaxed);
    GT_SIM_REQUIRE(!gt_sim_stream_is_legacy(stream), cudaErrorStreamCaptureUnsupported);
    GT_SIM_REQUIRE(!stream->capture, cudaErrorIllegalState);
    capture *begun = gt_sim_alloc(sizeof *begun);
    begun->id = ++last_id;
    begun->graph = graph ? graph : gt_sim_graph_open();
    begun->borrows_graph = graph;
    begun->graph->is_capturing = true;
    begun->origin = stream;
    begun->mode = mode;
    begun->thread = THIS_THREAD;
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
    GT_SIM_ENTER_STREAM(stream, flags <= cudaStreamSetCaptureDependencies);
    GT_SIM_REQUIRE(stream->capture, cudaErrorIllegalState);
    GT_SIM_REQUIRE(gt_sim_graph_holds(stream->capture->graph, after, count), cudaErrorInvalidValue);
    /* `after` may be the stream's own list. */
    gt_sim_nodes updated = {0};
    if (flags == cudaStreamAddCaptureDependencies)
        gt_sim_nodes_add_all(&updated, stream->after);
    else
        gt_sim_nodes_add_all(&stream->capture->detached, stream->after);
    gt_sim_nodes_add_all(&updated, (gt_sim_nodes){after, count});
    gt_sim_nodes_clear(&stream->after);
    stream->after = updated;
    return cudaSuccess;
}

/* Marks `nodes`, and appends those that were unmarked to the worklist that ends at `end`. */
static cudaGraphNode_t *mark_nodes(cudaGraph_t graph, gt_sim_nodes nodes, bool *marked,
                                   cudaGraphNode_t *end)
{
    for (size_t i = 0; i < nodes.count; i++) {
        if (gt_sim_graph_holds(graph, &nodes.items[i], 1) && !marked[nodes.items[i]->position]) {
            marked[nodes.items[i]->position] = true;
            *end++ = nodes.items[i];
        }
    }
    return end;
}

/* Whether the origin stream depends on the last work of every other stream. */
static bool is_joined(const capture *c)
{
    bool *marked = gt_sim_alloc(c->graph->nodes.count * sizeof *marked);
    cudaGraphNode_t *worklist = gt_sim_alloc(c->graph->nodes.count * sizeof *worklist);
    cudaGraphNode_t *end = mark_nodes(c->graph, c->origin->after, marked, worklist);
    end = mark_nodes(c->graph, c->detached, marked, end);
    for (cudaGraphNode_t *at = worklist; at < end; at++)
        end = mark_nodes(c->graph, (*at)->after, marked, end);
    bool joined = mark_nodes(c->graph, c->orphaned, marked, end) == end;
    for (cudaStream_t stream = c->origin; joined && stream; stream = stream->next_in_capture)
        joined = mark_nodes(c->graph, stream->after, marked, end) == end;
    free(worklist);
    free(marked);
    return joined;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    GT_SIM_ENTER_STREAM(stream, true);
    capture *c = stream->capture;
    GT_SIM_REQUIRE(c, cudaErrorIllegalState);
    GT_SIM_REQUIRE(graph || c->borrows_graph, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(c->origin == stream, cudaErrorStreamCaptureUnmatched);
    GT_SIM_REQUIRE(c->mode == cudaStreamCaptureModeRelaxed || c->thread == THIS_THREAD,
                   cudaErrorStreamCaptureWrongThread);
    cudaError_t error = c->invalidated ? cudaErrorStreamCaptureInvalidated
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
    GT_SIM_ENTER_STREAM(stream, status && (after || !edges));
    GT_SIM_REQUIRE(!gt_sim_stream_is_legacy(stream) || !find_conflicts(blocks_legacy_stream, false),
                   cudaErrorStreamCaptureImplicit);
    const capture *c = stream->capture;
    *status = !c               ? cudaStreamCaptureStatusNone
              : c->invalidated ? cudaStreamCaptureStatusInvalidated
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
    GT_SIM_ENTER_IDLE(mode && (unsigned)*mode <= cudaStreamCaptureModeRelaxed);
    enum cudaStreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return cudaSuccess;
}

cudaError_t gt_sim_capture_mark(cudaStream_t stream, gt_sim_capture_point *point)
{
    GT_SIM_ENTER_STREAM(stream, true);
    GT_SIM_REQUIRE(!stream->capture->invalidated, cudaErrorStreamCaptureInvalidated);
    gt_sim_nodes_clear(&point->after);
    gt_sim_nodes_add_all(&point->after, stream->after);
    point->capture = stream->capture->id;
    return cudaSuccess;
}

/* NULL once the capture has ended. The caller holds the lock. */
static capture *capture_of(const gt_sim_capture_point *point)
{
    capture *c = captures;
    while (c && c->id != point->capture)
        c = c->next;
    return c;
}

cudaError_t gt_sim_capture_check_point(const gt_sim_capture_point *point)
{
    if (!point->capture)
        return cudaSuccess;
    gt_sim_lock();
    capture *c = capture_of(point);
    if (c)
        c->invalidated = true;
    gt_sim_unlock();
    return cudaErrorCapturedEvent;
}

static cudaError_t join(cudaStream_t stream, const gt_sim_capture_point *point)
{
    capture *c = capture_of(point);
    if (!c && stream->capture)
        return invalidate(stream->capture, cudaErrorStreamCaptureIsolation);
    if (!c)
        return gt_sim_capture_check_stream(stream);
    if (gt_sim_stream_is_legacy(stream))
        return invalidate(c, cudaErrorStreamCaptureImplicit);
    if (stream->capture && stream->capture != c) {
        c->invalidated = true;
        return invalidate(stream->capture, cudaErrorStreamCaptureMerge);
    }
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
    GT_SIM_ENTER_STREAM(stream, true);
    gt_sim_lock();
    cudaError_t error = join(stream, point);
    gt_sim_unlock();
    return gt_sim_fail(error);
}
