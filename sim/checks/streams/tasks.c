#include "tasks.h"

#include "checks/attempt.h"
#include "checks/regions.h"
#include "core/interposers.h"
#include "core/report.h"
#include "host.h"
#include "lifetimes.h"
#include "origins.h"
#include "report.h"
#include "runtime/devices.h"
#include "runtime/host_view.h"
#include "runtime/pools.h"
#include "runtime/stream_order.h"
#include "sampled.h"

#include <stdlib.h>

/* For one task. With more, the rest would repeat these or follow from them. */
enum { MAX_RACES = 8, MAX_LINKS = 8 };
enum { SINGLE_STREAM_PAGES = (64 << 20) / GT_SIM_PAGE };

/* An unordered kernel that released something which this one then read atomically. */
typedef struct {
    gt_sim_epoch epoch;
    bool is_handover; /* this one only waits there, as against updating a lock or a counter */
} kernel_link;

/* The task that this thread runs, or NULL. Races are held until its end, when its links are known.
 */
static _Thread_local struct {
    const gt_sim_task *task;
    gt_sim_op *op;
    gt_sim_buffer *buffer; /* that is being checked */
    gt_sim_stream_race races[MAX_RACES];
    kernel_link links[MAX_LINKS];
    unsigned race_count, link_count;
    bool signals_host, has_wrong_device;
    bool fences_signal, writes_for_host;
} * current;

static gt_sim_task_observer task_observer;
static _Atomic size_t kernel_pages; /* in the footprints of this case */
static atomic_bool has_launched_graph;

/* Races */

static void hold(gt_sim_stream_race race)
{
    gt_sim_op *op = race.earlier.op;
    for (unsigned i = 0; i < current->race_count; i++) {
        const gt_sim_op *known = current->races[i].earlier.op;
        if (known == op || (known->origin && known->origin == op->origin))
            return;
    }
    if (current->race_count == MAX_RACES)
        return;
    current->races[current->race_count++] = race;
    gt_sim_op_retain(op);
}

static void hold_race(const gt_sim_byte_use *earlier, const gt_sim_byte_use *later,
                      uintptr_t address)
{
    hold((gt_sim_stream_race){*earlier, *later, .address = address});
}

static void add_link(const gt_sim_byte_use *earlier, const gt_sim_byte_use *later)
{
    kernel_link link = {earlier->op->epoch, later->kind == GT_SIM_POLLS};
    for (unsigned i = 0; i < current->link_count; i++) {
        const kernel_link *known = &current->links[i];
        if (known->epoch.timeline == link.epoch.timeline && known->epoch.tick >= link.epoch.tick &&
            known->is_handover >= link.is_handover)
            return;
    }
    if (current->link_count < MAX_LINKS)
        current->links[current->link_count++] = link;
}

static void see_unordered(const gt_sim_byte_use *earlier, const gt_sim_byte_use *later, size_t page,
                          unsigned byte)
{
    /* This is what the kernel was waiting for, so it has happened. */
    if (current->task->has_stalled && later->kind != GT_SIM_WRITES)
        gt_sim_host_view_learn_of_started(earlier->op->epoch);
    else if (!gt_sim_use_is_atomic(earlier->kind) || !gt_sim_use_is_atomic(later->kind))
        hold_race(earlier, later, gt_sim_buffer_address(current->buffer, page) + byte);
    else if (earlier->op->releases && gt_sim_use_changes(earlier->kind) &&
             later->kind != GT_SIM_SIGNALS)
        add_link(earlier, later);
}

/* Returns false if the kernels hand the data over properly. */
static bool judge(gt_sim_stream_race *race)
{
    gt_sim_epoch epoch = race->earlier.op->epoch;
    for (unsigned i = 0; i < current->link_count; i++) {
        const kernel_link *link = &current->links[i];
        if (link->epoch.timeline != epoch.timeline || link->epoch.tick < epoch.tick)
            continue;
        if (link->is_handover)
            return false;
        race->shares_atomics = true;
    }
    return true;
}

/* A kernel that stalled went on because of something that the host did meanwhile, which may have
 * ordered any work with it. */
static void report_races(void)
{
    for (unsigned i = 0; i < current->race_count; i++) {
        if (!current->task->has_stalled && judge(&current->races[i]))
            gt_sim_report_stream_race(&current->races[i]);
        gt_sim_op_release(current->races[i].earlier.op);
    }
}

/* Uses */

static bool can_access(const gt_sim_allocation *allocation, int device)
{
    if (allocation->kind == GT_SIM_MAPPED_MEMORY)
        return allocation->flags >> device & 1;
    if (allocation->device == device || gt_sim_is_shared_with_host(allocation->kind))
        return true;
    return gt_sim_is_stream_ordered(allocation)
               ? gt_sim_pools_grant_access(allocation, device)
               : gt_sim_has_peer_access(device, allocation->device);
}

/* Copies and fills may reach any GPU. */
static void check_device(const gt_sim_buffer *buffer, const gt_sim_byte_use *use)
{
    const gt_sim_work *work = &current->task->work;
    if (work->kind == GT_SIM_COPY_WORK || work->kind == GT_SIM_FILL_WORK ||
        current->has_wrong_device || can_access(&buffer->allocation, work->device))
        return;
    current->has_wrong_device = true;
    gt_sim_report_wrong_device(use, work->device, &buffer->allocation);
}

static void check_allocated(const gt_sim_buffer *buffer, const gt_sim_byte_use *use,
                            uintptr_t address)
{
    gt_sim_op *last = buffer->stream_ordered;
    if (last && !gt_sim_vclock_covers(&current->task->after, last->epoch))
        hold_race(&(gt_sim_byte_use){.op = last, .kind = GT_SIM_WRITES}, use, address);
    else if (last && last->kind == GT_SIM_FREE_WORK && use->op->kind != GT_SIM_ALLOC_WORK)
        gt_sim_report_freed_by_graph(use, address, last);
}

/* A store that the host may be polling for. */
static bool is_signal(const gt_sim_byte_use *use)
{
    if (use->kind == GT_SIM_WRITES)
        return use->site && gt_sim_checking.has_fenced_system;
    return use->kind == GT_SIM_SIGNALS ||
           (use->kind == GT_SIM_UPDATES &&
            (use->op->releases || use->site->flags & GT_SIM_SITE_SYSTEM));
}

static void record(gt_sim_buffer *buffer, size_t page, const gt_sim_byte_use *use)
{
    check_device(buffer, use);
    if (!task_observer.finds_races)
        return;
    check_allocated(buffer, use, gt_sim_buffer_address(buffer, page) + use->first);
    current->buffer = buffer;
    gt_sim_history_add(&buffer->history, page, use, &current->task->after, see_unordered);
    if (gt_sim_is_shared_with_host(buffer->allocation.kind)) {
        current->signals_host |= is_signal(use);
        current->fences_signal |=
            is_signal(use) && (use->site->order != GT_SIM_VOLATILE || use->op->releases);
        current->writes_for_host |= use->kind == GT_SIM_WRITES;
        gt_sim_watch_note(buffer, page);
    }
}

/* Whether a dependent launch may start before `op` has ended. */
static bool may_overlap(const gt_sim_op *op)
{
    const gt_sim_op *dependent = current->op;
    return op->kind == GT_SIM_KERNEL_WORK && !op->graph_launch && !dependent->graph_launch &&
           gt_sim_is_same_stream(op->stream, dependent->stream) &&
           op->epoch.timeline == dependent->epoch.timeline &&
           op->epoch.tick + 1 == dependent->epoch.tick && !gt_sim_epoch_is_awaited(op->epoch);
}

/* Its loads may have ended by the time that it lets the launch start, but nothing flushes its
 * stores. */
static void check_early_use(gt_sim_buffer *buffer, size_t page, const gt_sim_byte_use *use)
{
    const gt_sim_page_history *uses = gt_sim_history_page(&buffer->history, page);
    for (uint32_t i = 0; uses && i < uses->count; i++) {
        const gt_sim_byte_use *earlier = &uses->uses[i];
        unsigned byte = gt_sim_byte_use_overlap(earlier, use);
        if (byte < GT_SIM_PAGE && gt_sim_use_changes(earlier->kind) && may_overlap(earlier->op))
            hold((gt_sim_stream_race){*earlier, *use, gt_sim_buffer_address(buffer, page) + byte,
                                      .is_early = true});
    }
}

static void record_range(const void *start, size_t size, bool is_write)
{
    gt_sim_buffer *buffer = gt_sim_buffer_open((uintptr_t)start, current->task->work.device);
    if (!buffer)
        return;
    uintptr_t end = (uintptr_t)start + size;
    if (end > gt_sim_buffer_end(buffer))
        end = gt_sim_buffer_end(buffer);
    for (uintptr_t at = (uintptr_t)start; at < end; at = gt_sim_next_page(at)) {
        gt_sim_byte_use use = gt_sim_bytes_in_page(at, end);
        use.kind = is_write ? GT_SIM_WRITES : GT_SIM_READS;
        use.op = current->op;
        record(buffer, gt_sim_buffer_page(buffer, at), &use);
    }
}

static void record_box(gt_sim_box box, struct cudaExtent extent, bool is_write)
{
    gt_sim_lifetime_check(box.lifetime, current->op, is_write);
    if (!extent.width || !gt_sim_buffer_open((uintptr_t)box.start, current->task->work.device))
        return;
    if (extent.width == box.pitch) {
        extent.width *= extent.height;
        extent.height = 1;
    }
    for (size_t z = 0; z < extent.depth; z++) {
        for (size_t y = 0; y < extent.height; y++)
            record_range(box.start + z * box.slice_pitch + y * box.pitch, extent.width, is_write);
    }
}

static gt_sim_use_kind kind_of(const gt_sim_footprint *footprint)
{
    if (footprint->kind == GT_SIM_ATOMIC)
        return GT_SIM_UPDATES;
    if (footprint->kind == GT_SIM_LOAD)
        return footprint->is_sync ? GT_SIM_POLLS : GT_SIM_READS;
    return footprint->is_sync ? GT_SIM_SIGNALS : GT_SIM_WRITES;
}

/* A page may hold several variables. */
static void see_footprint(const gt_sim_footprint *footprint)
{
    if (!current)
        return;
    uint64_t *bits = (uint64_t *)footprint->bytes;
    gt_sim_byte_use rest = {0,           GT_SIM_PAGE,     kind_of(footprint), NULL,
                            current->op, footprint->site, footprint->stack};
    gt_sim_lock();
    gt_sim_queue_see_kernel_end();
    kernel_pages++;
    current->op->releases |= footprint->launch_releases;
    while (rest.first < rest.end && gt_sim_byte_use_fit(&rest, bits)) {
        gt_sim_buffer *buffer =
            gt_sim_buffer_open(footprint->start + rest.first, current->task->work.device);
        if (!buffer) {
            rest.first++;
            continue;
        }
        gt_sim_byte_use use = rest;
        if (gt_sim_buffer_end(buffer) - footprint->start < use.end) {
            use.end = (uint16_t)(gt_sim_buffer_end(buffer) - footprint->start);
            gt_sim_byte_use_fit(&use, bits);
        }
        (footprint->is_early ? check_early_use
                             : record)(buffer, gt_sim_buffer_page(buffer, footprint->start), &use);
        rest.first = use.end;
    }
    gt_sim_unlock();
}

static void see_use(const void *address, size_t size, bool is_write)
{
    if (gt_sim_in_kernel()) {
        gt_sim_sampled_add((uintptr_t)address, size, is_write);
    } else if (current) {
        gt_sim_lock();
        record_range(address, size, is_write);
        gt_sim_unlock();
    }
}

static void see_use_in_page(uintptr_t page, uint64_t *bits, bool is_write)
{
    gt_sim_byte_use use = {.end = GT_SIM_PAGE, .kind = is_write ? GT_SIM_WRITES : GT_SIM_READS};
    if (!current || !gt_sim_byte_use_fit(&use, bits))
        return;
    use.op = current->op;
    gt_sim_lock();
    gt_sim_buffer *buffer = gt_sim_buffer_open(page + use.first, current->task->work.device);
    if (buffer && page + use.end <= gt_sim_buffer_end(buffer))
        record(buffer, gt_sim_buffer_page(buffer, page), &use);
    gt_sim_unlock();
}

/* Allocations */

static void check_against_free(const gt_sim_byte_use *use, size_t page)
{
    if (!gt_sim_vclock_covers(&current->task->after, use->op->epoch))
        hold_race(use, &(gt_sim_byte_use){.op = current->op, .kind = GT_SIM_WRITES},
                  gt_sim_buffer_address(current->buffer, page) + use->first);
}

/* Either one ends all earlier uses. They are reported while the allocation is still there. */
static void allocate_or_free(const void *pointer)
{
    gt_sim_buffer *buffer = current->buffer = gt_sim_buffer_open((uintptr_t)pointer, 0);
    if (!buffer || !task_observer.finds_races)
        return;
    gt_sim_history_clear(&buffer->history, check_against_free);
    if (!current->race_count)
        check_allocated(buffer, &(gt_sim_byte_use){.op = current->op, .kind = GT_SIM_WRITES},
                        (uintptr_t)pointer);
    report_races();
    current->race_count = 0;
    gt_sim_op_release(buffer->stream_ordered);
    buffer->stream_ordered = gt_sim_op_retain(current->op);
}

static void see_release(const gt_sim_allocation *allocation)
{
    gt_sim_buffer *buffer = gt_sim_buffer_find((uintptr_t)allocation->start);
    gt_sim_region *region = gt_sim_region_near((uintptr_t)allocation->start);
    /* The copy's one reference is the region's, which outlasts any task that finds it. */
    if (region && current && current->op->kind == GT_SIM_FREE_WORK) {
        region->freed_in = gt_sim_duplicate(current->op, sizeof *current->op);
        region->freed_in->references = 1;
    }
    if (allocation->kind != GT_SIM_REGISTERED_MEMORY)
        gt_sim_lifetimes_end(allocation->start, allocation->size);
    if (!buffer)
        return;
    if (!gt_sim_is_tensor(allocation))
        gt_sim_stream_host_frees(buffer);
    gt_sim_watch_forget(buffer);
    gt_sim_buffer_close(buffer);
}

bool gt_sim_stream_checks_see_freed(const gt_sim_access *access, uintptr_t address)
{
    gt_sim_lock();
    const gt_sim_region *region = gt_sim_region_near(address);
    gt_sim_op *freed = region ? region->freed_in : NULL;
    bool is_race = freed && current && task_observer.finds_races && !current->task->has_stalled &&
                   !gt_sim_vclock_covers(&current->task->after, freed->epoch);
    if (is_race)
        hold_race(&(gt_sim_byte_use){.op = freed, .kind = GT_SIM_WRITES},
                  &(gt_sim_byte_use){.op = current->op,
                                     .kind = access->by.site->kind != GT_SIM_LOAD ? GT_SIM_WRITES
                                                                                  : GT_SIM_READS,
                                     .site = access->by.site,
                                     .stack = access->by.stack},
                  address);
    gt_sim_unlock();
    return is_race;
}

static void see_heap_free(const void *start, size_t size)
{
    gt_sim_lifetimes_end(start, size);
    gt_sim_stream_host_frees_heap((uintptr_t)start, size);
}

/* Tasks */

static void begin(const gt_sim_task *task)
{
    const gt_sim_work *work = &task->work;
    gt_sim_lock();
    current = gt_sim_alloc(sizeof *current);
    current->task = task;
    gt_sim_script_of_work = gt_sim_origin_script(work->origin);
    current->op = gt_sim_op_open(task);
    gt_sim_stream_host_enter(task, current->op);
    gt_sim_watch_prepare();
    if (work->kind == GT_SIM_COPY_WORK) {
        record_box(work->copy.from, work->copy.extent, false);
        record_box(work->copy.to, work->copy.extent, true);
    } else if (work->kind == GT_SIM_FILL_WORK) {
        record_box(work->fill.to, work->fill.extent, true);
    } else if (work->kind == GT_SIM_ALLOC_WORK || work->kind == GT_SIM_FREE_WORK) {
        allocate_or_free(work->memory.pointer);
    } else if (work->kind == GT_SIM_HOST_WORK) {
        gt_sim_lifetime_check(work->call.lifetime, current->op, false);
        gt_sim_watch_for_host_function(&task->after);
    }
    gt_sim_unlock();
}

static bool end(const gt_sim_task *task)
{
    gt_sim_lock();
    if (task->work.kind == GT_SIM_KERNEL_WORK)
        gt_sim_sampled_take(see_footprint);
    else if (task->work.kind == GT_SIM_HOST_WORK)
        gt_sim_watch_for_host_function(NULL);
    report_races();
    bool is_early = current->signals_host && current->writes_for_host && !current->fences_signal;
    current->op->signals_too_early = is_early;
    if (is_early)
        gt_sim_host_view_learn(&task->after);
    gt_sim_watch_update();
    gt_sim_stream_host_enter(NULL, NULL);
    gt_sim_op_release(current->op);
    gt_sim_script_of_work = NULL;
    gt_sim_unlock();
    bool is_seen = (current->signals_host && !is_early) || task->has_stalled;
    free(current);
    current = NULL;
    return is_seen;
}

/* A footprint slows a kernel down. While a program has only the legacy stream, device memory can
 * race only with work in a stream that is yet to be created, so only its first uses are kept. */
static bool wants(gt_sim_memory_kind kind)
{
    if (gt_sim_settings_get()->gpus > 1)
        return true;
    return task_observer.finds_races &&
           (gt_sim_is_shared_with_host(kind) || gt_sim_stream_order_has_streams() ||
            has_launched_graph || kernel_pages < SINGLE_STREAM_PAGES);
}

static const gt_sim_origin *see_graph_launch(void)
{
    has_launched_graph = true;
    gt_sim_lifetimes_check_stack();
    return gt_sim_origin_take();
}

void gt_sim_stream_checks_start(bool finds_races)
{
    static const gt_sim_work_observer work_observer = {
        .origin = gt_sim_origin_take,
        .graph_launch = see_graph_launch,
        .keep = gt_sim_lifetime_keep,
        .use = see_use,
        .use_in_page = see_use_in_page,
        .release = see_release,
    };
    static const gt_sim_footprint_listener listener = {wants, see_footprint};
    task_observer = (gt_sim_task_observer){begin, end, gt_sim_lifetimes_check_stack,
                                           gt_sim_watch_update_awaited, finds_races};
    gt_sim_task_checks = &task_observer;
    gt_sim_work_checks = &work_observer;
    gt_sim_footprint_listen(&listener);
    if (finds_races)
        gt_sim_stream_host_start();
    gt_sim_interpose_free(see_heap_free);
}

void gt_sim_stream_checks_end_case(void)
{
    gt_sim_stream_host_await_all();
    gt_sim_queue_begin_case();
    kernel_pages = 0;
}
