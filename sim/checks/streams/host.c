#include "host.h"

#include "core/interposers.h"
#include "core/page_faults.h"
#include "core/system.h"
#include "report.h"
#include "runtime/allocations.h"
#include "runtime/stream_order.h"

/* A harmless access to a protected page is run by itself, so that the page can be protected again.
 * That takes microseconds, so there is a ration: once it is spent, the page stays open until the
 * next piece of work. */
enum { FIRST_STEPS = 20000, STEPS_PER_TASK = 16 };

static size_t steps_left = FIRST_STEPS;
static bool (*is_device_code)(void);
static _Thread_local struct {
    const gt_sim_task *task;
    const gt_sim_op *op;
} running;

void gt_sim_stream_host_enter(const gt_sim_task *task, const gt_sim_op *op)
{
    running.task = task;
    running.op = op;
    if (task && steps_left < FIRST_STEPS)
        steps_left += STEPS_PER_TASK;
}

void gt_sim_stream_host_excuse(bool (*predicate)(void))
{
    is_device_code = predicate;
}

void gt_sim_stream_host_await_all(void)
{
    gt_sim_vclock pending = gt_sim_devices_pending(GT_SIM_ALL_DEVICES);
    gt_sim_queue_flush(&pending);
    gt_sim_vclock_clear(&pending);
}

static bool is_on_device(void)
{
    return gt_sim_in_kernel() || (running.task && running.task->work.kind != GT_SIM_HOST_WORK);
}

static bool is_unordered(const gt_sim_op *op)
{
    if (!running.task)
        return gt_sim_op_is_in_flight(op);
    return !op->raced_with_host && !gt_sim_vclock_covers(&running.task->after, op->epoch);
}

/* The host may set a flag that a kernel polls. */
static bool conflicts(const gt_sim_byte_use *use, gt_sim_host_action action)
{
    if (action == GT_SIM_HOST_FREES)
        return true;
    if (use->op->signals_too_early)
        return use->kind == GT_SIM_WRITES;
    return gt_sim_use_changes(use->kind) ||
           (action == GT_SIM_HOST_WRITES && use->kind != GT_SIM_POLLS);
}

typedef struct {
    const gt_sim_byte_use *use; /* NULL if there is none; good while the lock is held */
    uintptr_t address;
    bool is_near_work; /* other bytes of its pages would be a conflict */
} conflict;

static conflict find_in_page(const gt_sim_buffer *buffer, uintptr_t at, uintptr_t end,
                             gt_sim_host_action action)
{
    conflict found = {0};
    size_t number = gt_sim_buffer_page(buffer, at);
    const gt_sim_page_history *page = gt_sim_history_page(&buffer->history, number);
    gt_sim_byte_use access = gt_sim_bytes_in_page(at, end);
    for (uint32_t i = 0; page && i < page->count; i++) {
        const gt_sim_byte_use *use = &page->uses[i];
        if (!is_unordered(use->op))
            continue;
        found.is_near_work = true;
        unsigned byte = gt_sim_byte_use_overlap(use, &access);
        if (byte < GT_SIM_PAGE && conflicts(use, action))
            return (conflict){use, gt_sim_buffer_address(buffer, number) + byte, true};
    }
    return found;
}

static conflict find_conflict(uintptr_t start, uintptr_t end, gt_sim_host_action action)
{
    conflict found = {0};
    const gt_sim_buffer *buffer = gt_sim_buffer_find(start);
    if (!buffer ||
        (action != GT_SIM_HOST_FREES && !gt_sim_is_shared_with_host(buffer->allocation.kind)))
        return found;
    if (end > gt_sim_buffer_end(buffer))
        end = gt_sim_buffer_end(buffer);
    for (uintptr_t at = start; !found.use && at < end; at = gt_sim_next_page(at))
        found = find_in_page(buffer, at, end, action);
    return found;
}

static void report(conflict found, gt_sim_host_action action)
{
    /* One finding is enough for a loop over a whole buffer. */
    found.use->op->raced_with_host = true;
    gt_sim_report_host_race(found.use, found.address, action, running.op);
}

/* Returns whether the host has to be watched further in the last of the pages. */
static bool check(uintptr_t start, uintptr_t end, gt_sim_host_action action)
{
    gt_sim_lock();
    conflict found = find_conflict(start, end, action);
    bool is_excused = found.use && is_device_code && is_device_code();
    /* A running kernel may have signalled the host, which is known only once it has ended. */
    if (is_excused || (found.use && gt_sim_queue_is_busy())) {
        gt_sim_unlock();
        is_excused ? gt_sim_stream_host_await_all() : gt_sim_queue_wait_until_idle();
        gt_sim_lock();
    }
    while (found.use && (found = find_conflict(start, end, action)).use)
        report(found, action);
    gt_sim_unlock();
    return found.is_near_work;
}

void gt_sim_stream_host_check(uintptr_t address, size_t size, bool is_write)
{
    if (!is_on_device())
        check(address, address + size, is_write ? GT_SIM_HOST_WRITES : GT_SIM_HOST_READS);
}

void gt_sim_stream_host_frees(gt_sim_buffer *buffer)
{
    if (is_on_device())
        return;
    gt_sim_op *allocated = buffer->stream_ordered;
    conflict found = {0};
    if (buffer->history.groups)
        found = find_conflict(gt_sim_buffer_start(buffer), gt_sim_buffer_end(buffer),
                              GT_SIM_HOST_FREES);
    if (found.use)
        report(found, GT_SIM_HOST_FREES);
    else if (allocated && is_unordered(allocated))
        report((conflict){&(gt_sim_byte_use){.op = allocated}, gt_sim_buffer_start(buffer), true},
               GT_SIM_HOST_FREES);
}

void gt_sim_stream_host_frees_heap(uintptr_t start, size_t size)
{
    if (start >= gt_sim_registered_span.end || start + size <= gt_sim_registered_span.start ||
        is_on_device())
        return;
    gt_sim_lock();
    gt_sim_buffer *buffer = gt_sim_buffer_find_in(start, size);
    if (buffer) {
        gt_sim_stream_host_frees(buffer);
        gt_sim_watch_forget(buffer);
    }
    gt_sim_unlock();
}

static gt_sim_fault_verdict lift_for_host(uintptr_t address, bool is_near_work)
{
    gt_sim_buffer *buffer = gt_sim_buffer_find(address);
    if (!buffer || !gt_sim_watch_lift_page(buffer, gt_sim_buffer_page(buffer, address)))
        return GT_SIM_FAULT_IS_REAL;
    if (!is_near_work || !steps_left)
        return GT_SIM_FAULT_RETRY;
    steps_left--;
    return GT_SIM_FAULT_STEP;
}

/* An overrun of a buffer may fault in the rest of its last page. */
static uintptr_t address_in_buffer(uintptr_t address)
{
    return gt_sim_buffer_find(address) ? address : address / GT_SIM_PAGE * GT_SIM_PAGE;
}

static gt_sim_fault_verdict on_fault(uintptr_t address, bool is_known_write)
{
    gt_sim_fault_verdict verdict = GT_SIM_FAULT_IS_REAL;
    gt_sim_lock();
    uintptr_t inside = address_in_buffer(address);
    gt_sim_buffer *buffer = gt_sim_buffer_find(inside);
    size_t page = buffer ? gt_sim_buffer_page(buffer, inside) : 0;
    bool is_by_host = buffer && buffer->windows && !is_on_device();
    bool is_write = is_known_write || (!gt_sim_faults_tell_writes && is_by_host &&
                                       gt_sim_watch_allows_reads(buffer, page));
    if (buffer && !is_by_host && gt_sim_watch_lift_around(buffer, page))
        verdict = GT_SIM_FAULT_RETRY;
    gt_sim_unlock();
    if (!is_by_host)
        return verdict;
    bool is_near_work =
        check(address, address + 1, is_write ? GT_SIM_HOST_WRITES : GT_SIM_HOST_READS);
    gt_sim_lock();
    verdict = lift_for_host(inside, is_near_work);
    gt_sim_unlock();
    return verdict;
}

static void after_step(void)
{
    gt_sim_lock();
    gt_sim_watch_update();
    gt_sim_unlock();
}

static bool can_protect(void)
{
    return gt_sim_page_size() == GT_SIM_PAGE && gt_sim_page_faults_catch(on_fault, after_step);
}

static int begin_transfer(uintptr_t start, size_t size)
{
    gt_sim_allocation found;
    if (!size || !gt_sim_allocations_share_with_host() ||
        !gt_sim_allocations_find((const void *)start, &found) ||
        !gt_sim_is_shared_with_host(found.kind))
        return GT_SIM_PLAIN_TRANSFER;
    gt_sim_lock();
    int suspension = gt_sim_watch_suspend(start, start + size);
    gt_sim_unlock();
    return suspension;
}

static void end_transfer(int suspension, uintptr_t start, size_t moved, bool is_write)
{
    gt_sim_stream_host_check(start, moved, is_write);
    gt_sim_lock();
    gt_sim_watch_resume(suspension);
    gt_sim_unlock();
}

void gt_sim_stream_host_start(void)
{
    static const gt_sim_transfer_hooks hooks = {begin_transfer, end_transfer};
    gt_sim_watch_start(can_protect);
    gt_sim_interpose_transfers(&hooks);
}
