#include "queue.h"

#include "core/eventcount.h"
#include "core/report.h"
#include "core/system.h"
#include "host_view.h"

#include <stdlib.h>
#include <time.h>

/* In seconds. Work has stalled once it has been waiting for this long. */
#define KERNEL_PATIENCE 0.02
#define HOST_FUNCTION_PATIENCE 0.25
#define REPEAT_PATIENCE 0.001 /* for the code that stalled last */
/* A host function starts once the host is blocked, or has gone on for this long without it. */
#define HOLD_CPU_TIME 0.05
#define HOLD_TIME 1.0

enum { POLL_MICROSECONDS = 500, MAX_TIMED_HOLDS = 16 };

typedef struct entry {
    gt_sim_task task;
    bool is_running, is_held, is_ending;
    double since; /* it was held, or started, or began to spin */
    struct entry *next;
} entry;

/* The queued tasks of one timeline, of which only the first can run. */
typedef struct chain {
    entry *first, *last;
    struct chain *next;
} chain;

_Atomic uint64_t gt_sim_queue_submissions;

/* All under gt_sim_lock. */
static chain *chains;
static entry *kernel;         /* that a helper is running */
static unsigned device_users; /* running tasks, except host functions and stalled kernels */
static unsigned idle_helpers, timed_holds;
static const void *last_stalled;
static clock_t cpu_time_when_idle;
static bool is_exiting;

static gt_sim_eventcount offered = GT_SIM_EVENTCOUNT, progressed = GT_SIM_EVENTCOUNT;

/* Choosing a task */

static bool is_host_function(const gt_sim_task *task)
{
    return task->work.kind == GT_SIM_HOST_WORK;
}

static bool is_held(const entry *e)
{
    return e->is_held && e->task.epoch.tick > e->task.epoch.timeline->wanted;
}

static bool can_start(const gt_sim_task *task)
{
    bool has_room = is_host_function(task) ||
                    (!device_users && !(kernel && task->work.kind == GT_SIM_KERNEL_WORK));
    return has_room && gt_sim_vclock_has_finished(&task->after);
}

static entry *find_runnable(void)
{
    for (const chain *c = chains; c; c = c->next) {
        if (!c->first->is_running && !is_held(c->first) && can_start(&c->first->task))
            return c->first;
    }
    return NULL;
}

static bool any_is_held(void)
{
    for (const chain *c = chains; c && !is_exiting; c = c->next) {
        if (is_held(c->first))
            return true;
    }
    return false;
}

static chain **chain_of(const gt_sim_timeline *timeline)
{
    chain **link = &chains;
    while (*link && (*link)->first->task.epoch.timeline != timeline)
        link = &(*link)->next;
    return link;
}

static void append(entry *added)
{
    chain **link = chain_of(added->task.epoch.timeline);
    if (!*link)
        *link = gt_sim_alloc(sizeof **link);
    chain *c = *link;
    /* Threads that share a stream may get here in either order. */
    uint64_t tick = added->task.epoch.tick;
    entry **at = c->last && c->last->task.epoch.tick < tick ? &c->last->next : &c->first;
    while (*at && (*at)->task.epoch.tick < tick)
        at = &(*at)->next;
    added->next = *at;
    *at = added;
    if (!added->next)
        c->last = added;
}

static void remove_first(entry *first)
{
    chain **link = chain_of(first->task.epoch.timeline), *c = *link;
    c->first = first->next;
    if (!c->first) {
        *link = c->next;
        free(c);
    }
    gt_sim_work_close(&first->task.work);
    free(first);
}

/* Running one */

static const void *code_of(const gt_sim_work *work)
{
    return work->kind == GT_SIM_KERNEL_WORK ? (const void *)work->grid.kernel : work->call.identity;
}

static bool has_waited_long(const entry *e, double patience)
{
    bool stalled_last = code_of(&e->task.work) == last_stalled;
    return gt_sim_seconds() - e->since > (stalled_last ? REPEAT_PATIENCE : patience);
}

static void mark_stalled(entry *e)
{
    e->task.has_stalled = true;
    last_stalled = code_of(&e->task.work);
}

/* The caller holds the lock, which is released meanwhile. */
static void run(gt_sim_task *task)
{
    bool is_beside_kernel = kernel && task != &kernel->task;
    if (is_host_function(task))
        gt_sim_host_view_learn(&task->after);
    else
        device_users++;
    gt_sim_unlock();
    if (gt_sim_task_checks)
        gt_sim_task_checks->begin(task);
    gt_sim_work_run(&task->work, is_beside_kernel);
    bool is_seen = gt_sim_task_checks && gt_sim_task_checks->end(task);
    gt_sim_lock();
    device_users -= !is_host_function(task) && !task->has_stalled;
    gt_sim_host_view_end_task(task->epoch);
    if (is_seen) {
        gt_sim_vclock_add(&task->after, task->epoch);
        gt_sim_host_view_learn(&task->after);
    }
    gt_sim_vclock_clear(&task->after);
}

/* Helpers */

static void release_overdue(void)
{
    bool host_is_blocked = !gt_sim_other_threads_are_running();
    gt_sim_lock();
    bool host_is_spinning =
        !device_users && (double)(clock() - cpu_time_when_idle) > HOLD_CPU_TIME * CLOCKS_PER_SEC;
    for (const chain *c = chains; c && !is_exiting; c = c->next) {
        if (is_held(c->first) && (host_is_blocked || host_is_spinning ||
                                  gt_sim_seconds() - c->first->since > HOLD_TIME)) {
            c->first->is_held = false;
            timed_holds++;
        }
    }
    gt_sim_unlock();
}

static void wait_for_offer(void)
{
    unsigned seen = offered.count;
    bool has_timer = any_is_held();
    gt_sim_unlock();
    gt_sim_eventcount_wait(&offered, seen, has_timer ? 2 * POLL_MICROSECONDS : 0);
    if (has_timer && offered.count == seen)
        release_overdue();
    gt_sim_lock();
}

static void offer_work(void);

static void run_entry(entry *e)
{
    e->is_running = true;
    e->is_held = false;
    e->since = is_host_function(&e->task) ? gt_sim_seconds() : 0;
    idle_helpers--;
    if (e->task.work.kind == GT_SIM_KERNEL_WORK)
        kernel = e;
    if (is_host_function(&e->task)) /* so that a waiter starts to time it */
        gt_sim_eventcount_advance(&progressed);
    offer_work();
    gt_sim_set_current_device(e->task.work.device);
    run(&e->task);
    if (kernel == e)
        kernel = NULL;
    remove_first(e);
    idle_helpers++;
    gt_sim_unlock();
    gt_sim_eventcount_advance(&progressed);
    gt_sim_lock();
}

static void *help(void *unused)
{
    gt_sim_lock();
    for (;;) {
        entry *next = find_runnable();
        if (next)
            run_entry(next);
        else
            wait_for_offer();
    }
    return unused;
}

/* Starts a helper if one is needed and none is idle. Returns whether one is needed. */
static bool provide_helper(void)
{
    if (!find_runnable() && !any_is_held())
        return false;
    if (!idle_helpers && !gt_sim_helper_start(help))
        gt_sim_fatal("cannot start a thread");
    idle_helpers += !idle_helpers;
    return true;
}

static void offer_work(void)
{
    if (provide_helper())
        gt_sim_eventcount_advance(&offered);
}

/* Spares the helper from waking only to wait for the lock. */
static void unlock_and_offer_work(void)
{
    bool is_needed = provide_helper();
    gt_sim_unlock();
    if (is_needed)
        gt_sim_eventcount_advance(&offered);
}

/* A kernel that has started may have told the host so. */
static void see_spin(void)
{
    gt_sim_lock();
    if (kernel && !kernel->task.has_stalled && !kernel->task.work.grid.kernel->never_spins) {
        if (kernel->since == 0)
            kernel->since = gt_sim_seconds();
        if (has_waited_long(kernel, KERNEL_PATIENCE)) {
            mark_stalled(kernel);
            device_users--;
            gt_sim_host_view_learn(&kernel->task.after);
            offer_work();
            gt_sim_eventcount_advance(&progressed);
        }
    }
    bool has_stalled = kernel && kernel->task.has_stalled;
    gt_sim_unlock();
    /* A long wait should take neither a core nor the case's budget. */
    if (has_stalled)
        gt_sim_eventcount_wait(&progressed, progressed.count, POLL_MICROSECONDS);
}

static void forget_helpers(void)
{
    idle_helpers = 0;
    offered = progressed = (gt_sim_eventcount)GT_SIM_EVENTCOUNT;
}

/* What a host function would use may be gone by now. */
static void stop_timer(void)
{
    gt_sim_lock();
    is_exiting = true;
    gt_sim_unlock();
}

static void prepare_for_helpers(void)
{
    gt_sim_on_fork(NULL, NULL, forget_helpers);
    atexit(stop_timer);
    gt_sim_on_spin(see_spin);
}

/* Waiting */

/* `*is_timed` is set if a host function is running, which cannot say when it stalls. */
static bool is_settled(bool *is_timed)
{
    for (const chain *c = chains; c; c = c->next) {
        entry *e = c->first;
        if (!e->is_running || !is_host_function(&e->task) || e->task.has_stalled)
            continue;
        if (has_waited_long(e, HOST_FUNCTION_PATIENCE))
            mark_stalled(e);
        else
            *is_timed = true;
    }
    return !*is_timed && !device_users && !find_runnable();
}

/* Waits until `enough` has finished or, with `may_give_up`, until nothing more can. The caller
 * holds the lock. */
static void wait_for(const gt_sim_vclock *enough, bool may_give_up)
{
    /* Exit handlers may run inside the task that has ended the process. */
    while (!gt_sim_has_ended_process() && !gt_sim_vclock_has_finished(enough)) {
        bool is_timed = false;
        unsigned seen = progressed.count;
        if (may_give_up && is_settled(&is_timed))
            return;
        unlock_and_offer_work();
        gt_sim_eventcount_wait(&progressed, seen, is_timed ? POLL_MICROSECONDS : 0);
        gt_sim_lock();
    }
}

static void want(const gt_sim_vclock *clock)
{
    for (size_t i = 0; i < clock->count; i++) {
        if (clock->epochs[i].tick > clock->epochs[i].timeline->wanted)
            clock->epochs[i].timeline->wanted = clock->epochs[i].tick;
    }
}

bool gt_sim_queue_is_busy(void)
{
    return device_users || (kernel && kernel->is_ending);
}

void gt_sim_queue_see_kernel_end(void)
{
    if (kernel)
        kernel->is_ending = true;
}

bool gt_sim_queue_is_empty(void)
{
    gt_sim_lock();
    bool is_empty = !chains;
    gt_sim_unlock();
    return is_empty;
}

void gt_sim_queue_wait_until_idle(void)
{
    for (bool is_busy = true; is_busy && !gt_sim_has_ended_process();) {
        gt_sim_lock();
        unsigned seen = progressed.count;
        is_busy = gt_sim_queue_is_busy();
        gt_sim_unlock();
        if (is_busy)
            gt_sim_eventcount_wait(&progressed, seen, 0);
    }
}

void gt_sim_queue_finish(const gt_sim_vclock *clock)
{
    gt_sim_lock();
    want(clock);
    wait_for(clock, false);
    gt_sim_unlock();
}

void gt_sim_queue_flush(const gt_sim_vclock *clock)
{
    gt_sim_lock();
    want(clock);
    wait_for(clock, true);
    gt_sim_host_view_learn(clock);
    gt_sim_unlock();
}

void gt_sim_queue_take_as_done(gt_sim_vclock *clock)
{
    gt_sim_queue_wait_until_idle();
    gt_sim_lock();
    for (gt_sim_epoch *epoch = clock->epochs; epoch < clock->epochs + clock->count; epoch++) {
        if (epoch->tick > epoch->timeline->finished)
            epoch->tick = epoch->timeline->finished;
    }
    for (const chain *c = chains; c; c = c->next) {
        for (entry *e = c->first; e; e = e->next) {
            if (!e->is_running)
                gt_sim_vclock_join(&e->task.after, clock);
        }
    }
    gt_sim_host_view_learn(clock);
    gt_sim_unlock();
}

void gt_sim_queue_await(const gt_sim_vclock *clock)
{
    if (gt_sim_work_seems_slow())
        gt_sim_task_checks->awaiting();
    gt_sim_host_view_linger(clock);
    gt_sim_queue_finish(clock);
    gt_sim_lock();
    gt_sim_host_view_learn(clock);
    gt_sim_unlock();
}

bool gt_sim_queue_query(const gt_sim_vclock *clock)
{
    bool has_finished = false;
    gt_sim_lock();
    if (!gt_sim_host_view_denies(clock)) {
        want(clock);
        wait_for(clock, true);
        has_finished = gt_sim_vclock_has_finished(clock);
    }
    if (has_finished)
        gt_sim_host_view_learn(clock);
    gt_sim_unlock();
    return has_finished;
}

/* Submitting */

void gt_sim_queue_reserve(gt_sim_task *task, gt_sim_timeline *timeline)
{
    task->epoch = (gt_sim_epoch){timeline, ++timeline->submitted};
    gt_sim_host_view_begin_task(&task->after);
    gt_sim_queue_submissions++;
}

static void hand_to_helper(const gt_sim_task *task)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_helpers);
    gt_sim_epoch epoch = task->epoch;
    entry *added = gt_sim_alloc(sizeof *added);
    added->task = *task;
    added->task.work = gt_sim_work_copy(&task->work);
    added->is_held =
        gt_sim_work_seems_slow() && is_host_function(task) && timed_holds < MAX_TIMED_HOLDS;
    added->since = gt_sim_seconds();
    append(added);
    /* The host's accesses can be checked only against work that has run. */
    if (any_is_held() && gt_sim_work_points_to_host(&task->work))
        want(&task->after);
    wait_for(&(gt_sim_vclock){&epoch, 1, 1}, true);
}

void gt_sim_queue_submit(gt_sim_task *task, bool may_stall)
{
    gt_sim_lock();
    bool is_queued = may_stall || is_host_function(task) || !can_start(task);
    if (is_queued)
        hand_to_helper(task);
    else
        run(task);
    if (chains)
        cpu_time_when_idle = clock();
    unlock_and_offer_work();
    if (!is_queued)
        gt_sim_eventcount_advance(&progressed);
}

void gt_sim_queue_begin_case(void)
{
    gt_sim_lock();
    timed_holds = 0;
    gt_sim_host_view_begin_case();
    gt_sim_unlock();
}
