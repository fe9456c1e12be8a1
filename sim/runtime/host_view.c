#include "host_view.h"

#include "core/system.h"

#include <time.h>

/* In seconds: how long a wait may last for the sake of other threads, and the pause after which a
 * program may count on its work being done. */
#define LINGER_TIME 0.05
#define QUERY_TIME 0.1

enum { MAX_LINGERS = 8, LINGER_STEP_NANOSECONDS = 500000 };

const gt_sim_task_observer *gt_sim_task_checks;

static size_t unfinished;
static gt_sim_vclock awaited; /* and not retired */
static double last_activity;
static unsigned case_number;

bool gt_sim_work_seems_slow(void)
{
    return gt_sim_task_checks && gt_sim_task_checks->finds_races;
}

/* A task that is still to run may be from before the host knew, and must be judged as such. */
static void retire_if_idle(void)
{
    if (unfinished)
        return;
    for (size_t i = 0; i < awaited.count; i++)
        awaited.epochs[i].timeline->retired = awaited.epochs[i].timeline->awaited;
    awaited.count = 0;
}

static void note_activity(void)
{
    if (gt_sim_work_seems_slow())
        last_activity = gt_sim_seconds();
}

void gt_sim_host_view_begin_task(gt_sim_vclock *after)
{
    gt_sim_vclock_join(after, &awaited);
    unfinished++;
    note_activity();
}

void gt_sim_host_view_end_task(gt_sim_epoch epoch)
{
    epoch.timeline->finished = epoch.tick;
    unfinished--;
    retire_if_idle();
    note_activity();
}

bool gt_sim_host_view_is_idle(void)
{
    gt_sim_lock();
    bool is_idle = !unfinished;
    gt_sim_unlock();
    return is_idle;
}

static bool is_news(const gt_sim_vclock *clock)
{
    for (size_t i = 0; i < clock->count; i++) {
        if (!gt_sim_epoch_is_awaited(clock->epochs[i]))
            return true;
    }
    return false;
}

static void await(gt_sim_epoch epoch)
{
    if (gt_sim_epoch_is_awaited(epoch))
        return;
    epoch.timeline->awaited = epoch.tick;
    gt_sim_vclock_add(&awaited, epoch);
}

void gt_sim_host_view_learn_of_started(gt_sim_epoch epoch)
{
    await(epoch);
    gt_sim_task_checks->awaited();
}

void gt_sim_host_view_learn(const gt_sim_vclock *clock)
{
    if (!is_news(clock))
        return;
    for (size_t i = 0; i < clock->count; i++) {
        gt_sim_epoch epoch = clock->epochs[i];
        if (epoch.tick > epoch.timeline->finished)
            epoch.tick = epoch.timeline->finished;
        await(epoch);
    }
    retire_if_idle();
    if (gt_sim_task_checks)
        gt_sim_task_checks->awaited();
}

bool gt_sim_host_view_denies(const gt_sim_vclock *clock)
{
    bool is_first = false;
    for (size_t i = 0; i < clock->count; i++) {
        gt_sim_epoch epoch = clock->epochs[i];
        if (!gt_sim_epoch_is_awaited(epoch) && epoch.tick > epoch.timeline->queried) {
            epoch.timeline->queried = epoch.tick;
            is_first = true;
        }
    }
    return is_first && gt_sim_work_seems_slow() && gt_sim_seconds() - last_activity < QUERY_TIME;
}

static bool should_linger(const gt_sim_vclock *clock)
{
    static _Thread_local unsigned lingers, lingers_case;
    gt_sim_lock();
    if (lingers_case != case_number)
        lingers = 0;
    lingers_case = case_number;
    bool should = lingers < MAX_LINGERS && is_news(clock);
    gt_sim_unlock();
    lingers += should;
    return should;
}

void gt_sim_host_view_linger(const gt_sim_vclock *clock)
{
    if (!gt_sim_work_seems_slow() || !should_linger(clock))
        return;
    double end = gt_sim_seconds() + LINGER_TIME;
    while (gt_sim_other_threads_are_running() && gt_sim_seconds() < end)
        nanosleep(&(struct timespec){.tv_nsec = LINGER_STEP_NANOSECONDS}, NULL);
}

void gt_sim_host_view_begin_case(void)
{
    case_number++;
}
