#include "stream_order.h"

#include "allocations.h"
#include "work_observer.h"

typedef struct {
    gt_sim_stream_order legacy;
    gt_sim_vclock all;      /* what cudaDeviceSynchronize covers */
    gt_sim_vclock blocking; /* what the blocking streams have added since the legacy one looked */
    gt_sim_vclock barrier;  /* what every stream comes after */
    uint64_t version;       /* changes with `barrier` and the legacy stream's clock */
} device_order;

static device_order devices[GT_SIM_MAX_DEVICES];
static _Atomic unsigned created_streams, per_thread_streams;

#define EACH_DEVICE(device, mask)                                                                  \
    for (device_order *device = devices; device < devices + GT_SIM_MAX_DEVICES; device++)          \
        if ((mask) >> (device - devices) & 1)

gt_sim_stream_order *gt_sim_stream_order_legacy(int device)
{
    devices[device].legacy.label.device = device;
    return &devices[device].legacy;
}

void gt_sim_stream_order_open(gt_sim_stream_order *stream, gt_sim_stream_type type)
{
    bool is_created = type != GT_SIM_PER_THREAD_STREAM;
    const gt_sim_origin *created = is_created ? gt_sim_origin_here() : NULL;
    gt_sim_lock();
    unsigned number = is_created ? ++created_streams : ++per_thread_streams;
    gt_sim_unlock();
    *stream = (gt_sim_stream_order){.label = {type, gt_sim_current_device(), number, created}};
}

void gt_sim_stream_order_close(gt_sim_stream_order *stream)
{
    gt_sim_lock();
    if (stream->timeline)
        gt_sim_timeline_close(stream->timeline);
    gt_sim_vclock_clear(&stream->clock);
    gt_sim_unlock();
}

bool gt_sim_stream_order_has_streams(void)
{
    return created_streams || per_thread_streams;
}

static bool is_legacy(const gt_sim_stream_order *stream)
{
    return stream->label.type == GT_SIM_LEGACY_STREAM;
}

static bool is_blocking(const gt_sim_stream_order *stream)
{
    return !is_legacy(stream) && stream->label.type != GT_SIM_NON_BLOCKING_STREAM;
}

static void add_implicit_dependencies(const gt_sim_stream_order *stream, gt_sim_vclock *clock)
{
    const device_order *device = &devices[stream->label.device];
    if (is_legacy(stream))
        gt_sim_vclock_join(clock, &device->blocking);
    if (stream->version == device->version)
        return;
    gt_sim_vclock_join(clock, &device->barrier);
    if (is_blocking(stream))
        gt_sim_vclock_join(clock, &device->legacy.clock);
}

/* Starts any action in a stream, be it work or an event's record or wait. */
static device_order *begin_action(gt_sim_stream_order *stream)
{
    device_order *device = &devices[stream->label.device];
    add_implicit_dependencies(stream, &stream->clock);
    gt_sim_vclock_drop_retired(&stream->clock);
    if (is_legacy(stream)) {
        device->blocking.count = 0;
        device->version++;
    }
    stream->version = device->version;
    return device;
}

static void extend(gt_sim_stream_order *stream, const gt_sim_vclock *more)
{
    device_order *device = &devices[stream->label.device];
    gt_sim_vclock_join(&stream->clock, more);
    gt_sim_vclock_join(&device->all, more);
    if (is_blocking(stream))
        gt_sim_vclock_join(&device->blocking, more);
}

void gt_sim_stream_order_record(gt_sim_stream_order *stream, gt_sim_vclock *event)
{
    gt_sim_lock();
    begin_action(stream);
    event->count = 0;
    gt_sim_vclock_join(event, &stream->clock);
    gt_sim_unlock();
}

void gt_sim_stream_order_wait(gt_sim_stream_order *stream, const gt_sim_vclock *event)
{
    gt_sim_lock();
    begin_action(stream);
    extend(stream, event);
    gt_sim_unlock();
}

/* The host can reach a running kernel only through memory that they share, or another stream. */
static bool may_stall(const gt_sim_work *work)
{
    return work->kind == GT_SIM_KERNEL_WORK && !work->grid.kernel->never_spins &&
           (gt_sim_stream_order_has_streams() || gt_sim_allocations_share_with_host());
}

void gt_sim_stream_order_submit_alone(gt_sim_stream_order *stream, const gt_sim_work *work,
                                      unsigned alone_on)
{
    gt_sim_task task = {*work, .stream = stream->label};
    gt_sim_lock();
    begin_action(stream);
    EACH_DEVICE(device, alone_on)
        extend(stream, &device->all);
    if (!stream->timeline)
        stream->timeline = gt_sim_timeline_open(&stream->clock);
    gt_sim_vclock_join(&task.after, &stream->clock);
    gt_sim_queue_reserve(&task, stream->timeline);
    extend(stream, &(gt_sim_vclock){&task.epoch, 1, 1});
    EACH_DEVICE(device, alone_on) {
        gt_sim_vclock_join(&device->barrier, &stream->clock);
        gt_sim_vclock_join(&device->all, &stream->clock);
        device->version++;
    }
    bool stalls = may_stall(work);
    gt_sim_unlock();
    gt_sim_queue_submit(&task, stalls);
}

void gt_sim_stream_order_submit(gt_sim_stream_order *stream, const gt_sim_work *work)
{
    gt_sim_stream_order_submit_alone(stream, work, 0);
}

void gt_sim_stream_order_submit_node(const gt_sim_stream_order *stream, const gt_sim_origin *launch,
                                     gt_sim_vclock *clock, const gt_sim_work *work)
{
    gt_sim_task task = {*work, stream->label, .graph_launch = launch};
    gt_sim_lock();
    gt_sim_timeline *timeline = gt_sim_timeline_open(clock);
    gt_sim_vclock_join(&task.after, clock);
    gt_sim_queue_reserve(&task, timeline);
    gt_sim_timeline_close(timeline);
    gt_sim_vclock_add(clock, task.epoch);
    if (work->device != stream->label.device)
        gt_sim_vclock_join(&devices[work->device].all, clock);
    bool stalls = may_stall(work);
    gt_sim_unlock();
    gt_sim_queue_submit(&task, stalls);
}

gt_sim_vclock gt_sim_stream_order_pending(gt_sim_stream_order *stream)
{
    gt_sim_vclock pending = {0};
    gt_sim_lock();
    gt_sim_vclock_join(&pending, &stream->clock);
    add_implicit_dependencies(stream, &pending);
    gt_sim_unlock();
    return pending;
}

gt_sim_vclock gt_sim_devices_pending(unsigned mask)
{
    gt_sim_vclock pending = {0};
    gt_sim_lock();
    EACH_DEVICE(device, mask) {
        gt_sim_vclock_drop_retired(&device->all);
        gt_sim_vclock_join(&pending, &device->all);
    }
    gt_sim_unlock();
    return pending;
}
