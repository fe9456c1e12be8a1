#include "events.h"

#include "core/system.h"
#include "handles.h"
#include "stream_state.h"
#include "streams.h"

struct CUevent_st {
    unsigned flags;
    bool recorded;
    double seconds;
    gt_sim_vclock after; /* the work that it stands for */
    gt_sim_capture_point point;
};

static gt_sim_handle_kind event_kind = {.size = sizeof(struct CUevent_st), .in_context = true};

#define ENTER_EVENT(event)                                                                         \
    do {                                                                                           \
        GT_SIM_ENTER(true);                                                                        \
        GT_SIM_EXPECT(gt_sim_event_is_open(event), cudaErrorInvalidResourceHandle,                 \
                      "its event was never created, or has been destroyed");                       \
    } while (0)

bool gt_sim_event_is_open(cudaEvent_t event)
{
    return gt_sim_handle_is_open(&event_kind, event);
}

static void record_time(const void *data)
{
    (*(const cudaEvent_t *)data)->seconds = gt_sim_seconds();
}

static void mark_recorded(cudaEvent_t event)
{
    event->recorded = true;
    event->point.capture = 0;
}

gt_sim_work gt_sim_event_work(const cudaEvent_t *event)
{
    return (gt_sim_work){GT_SIM_RUNTIME_WORK, .call = {record_time, event, .size = sizeof *event}};
}

void gt_sim_event_record_node(cudaEvent_t event, const gt_sim_vclock *clock)
{
    gt_sim_lock();
    if (gt_sim_event_is_open(event)) {
        mark_recorded(event);
        event->after.count = 0;
        gt_sim_vclock_join(&event->after, clock);
    }
    gt_sim_unlock();
}

void gt_sim_event_wait_node(cudaEvent_t event, gt_sim_vclock *clock)
{
    gt_sim_lock();
    if (gt_sim_event_is_open(event))
        gt_sim_vclock_join(clock, &event->after);
    gt_sim_unlock();
}

static void record(cudaEvent_t event, gt_sim_stream_order *stream)
{
    gt_sim_stream_order_record(stream, &event->after);
    gt_sim_lock();
    bool is_reached = gt_sim_vclock_has_finished(&event->after);
    gt_sim_unlock();
    if (is_reached) {
        record_time(&event);
        return;
    }
    gt_sim_work work = gt_sim_event_work(&event);
    gt_sim_stream_order_submit(stream, &work);
    gt_sim_stream_order_record(stream, &event->after);
}

/* A copy, since another thread may record the event again meanwhile. */
static gt_sim_vclock pending_work(cudaEvent_t event)
{
    gt_sim_vclock pending = {0};
    gt_sim_event_wait_node(event, &pending);
    return pending;
}

static bool query(cudaEvent_t event)
{
    gt_sim_vclock pending = pending_work(event);
    bool has_finished = gt_sim_queue_query(&pending);
    gt_sim_vclock_clear(&pending);
    return has_finished;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags)
{
    GT_SIM_ENTER(event && flags < 2 * cudaEventInterprocess);
    GT_SIM_REQUIRE(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming,
                   cudaErrorInvalidValue);
    *event = gt_sim_handle_open(&event_kind);
    (*event)->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    ENTER_EVENT(event);
    gt_sim_nodes_clear(&event->point.after);
    gt_sim_vclock_clear(&event->after);
    gt_sim_handle_close(&event_kind, event);
    return cudaSuccess;
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned int flags)
{
    cudaGraphNode_t node;
    ENTER_EVENT(event);
    GT_SIM_TRY(gt_sim_stream_check(stream));
    GT_SIM_REQUIRE(flags <= cudaEventRecordExternal, cudaErrorInvalidValue);
    GT_SIM_REQUIRE(gt_sim_in_kernel() ||
                       gt_sim_handle_device(event) == gt_sim_stream_device(stream),
                   cudaErrorInvalidResourceHandle);
    if (gt_sim_stream_is_capturing(stream))
        return flags ? gt_sim_capture(stream, cudaGraphNodeTypeEventRecord,
                                      gt_sim_event_work(&event), &node)
                     : gt_sim_capture_mark(stream, &event->point);
    GT_SIM_REQUIRE(!flags, cudaErrorIllegalState);
    GT_SIM_TRY(gt_sim_capture_check_stream(stream));
    mark_recorded(event);
    if (!gt_sim_in_kernel())
        record(event, gt_sim_stream_order_of(stream));
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    return cudaEventRecordWithFlags(event, stream, cudaEventRecordDefault);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    ENTER_EVENT(event);
    GT_SIM_TRY(gt_sim_capture_check_point(&event->point));
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    gt_sim_vclock pending = pending_work(event);
    gt_sim_queue_await(&pending);
    gt_sim_vclock_clear(&pending);
    return gt_sim_fail(gt_sim_synchronize());
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    ENTER_EVENT(event);
    GT_SIM_TRY(gt_sim_capture_check_point(&event->point));
    GT_SIM_TRY(gt_sim_capture_check_unsafe_call());
    return query(event) ? gt_sim_fail(gt_sim_synchronize()) : cudaErrorNotReady;
}

static bool has_time(cudaEvent_t event)
{
    return gt_sim_event_is_open(event) && event->recorded &&
           !(event->flags & cudaEventDisableTiming);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end)
{
    GT_SIM_ENTER(milliseconds);
    GT_SIM_EXPECT(has_time(start) && has_time(end) &&
                      gt_sim_handle_device(start) == gt_sim_handle_device(end),
                  cudaErrorInvalidResourceHandle,
                  "it needs two events with timing that have been recorded on one GPU");
    GT_SIM_REQUIRE(!start->point.capture && !end->point.capture, cudaErrorCapturedEvent);
    if (!query(end) || !query(start))
        return cudaErrorNotReady;
    *milliseconds = (float)((end->seconds - start->seconds) * 1e3);
    return cudaSuccess;
}

static cudaError_t capture_external_wait(cudaStream_t stream, cudaEvent_t event)
{
    cudaGraphNode_t node;
    GT_SIM_REQUIRE(gt_sim_stream_is_capturing(stream), cudaErrorIllegalState);
    GT_SIM_TRY(gt_sim_capture(stream, cudaGraphNodeTypeWaitEvent, (gt_sim_work){0}, &node));
    node->event = event;
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags)
{
    ENTER_EVENT(event);
    GT_SIM_REQUIRE(flags <= cudaEventWaitExternal, cudaErrorInvalidValue);
    GT_SIM_TRY(gt_sim_stream_check(stream));
    if (flags)
        return capture_external_wait(stream, event);
    if (event->recorded || event->point.capture)
        GT_SIM_TRY(gt_sim_capture_join(stream, &event->point));
    if (!gt_sim_in_kernel() && !gt_sim_stream_is_capturing(stream))
        gt_sim_stream_order_wait(gt_sim_stream_order_of(stream), &event->after);
    return cudaSuccess;
}
