/* Vector clocks, which say what happens before what among pieces of device work.
 *
 * A timeline is a chain of work in which each piece comes after the one before, such as a stream.
 * A clock holds, for each timeline, the last piece that it comes after. It leaves out retired work,
 * so its size depends on what is in flight, and not on how many streams there have been.
 * The caller of all of these holds gt_sim_lock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Its pieces are numbered from 1, and each counter is the last piece to have got that far. It lasts
 * until the process ends. */
typedef struct gt_sim_timeline {
    uint64_t id;
    uint64_t submitted;
    uint64_t finished;
    uint64_t awaited; /* the host knows that it has finished */
    uint64_t retired; /* and no work from before the host knew is still to run */
    uint64_t queried; /* a query has said that it is not ready */
    uint64_t wanted;  /* the host waits for it */
    bool is_spare, is_listed;
    struct gt_sim_timeline *next_spare;
} gt_sim_timeline;

/* One piece of work. */
typedef struct {
    gt_sim_timeline *timeline;
    uint64_t tick;
} gt_sim_epoch;

/* A zeroed one is empty. */
typedef struct {
    gt_sim_epoch *epochs; /* by the ids of their timelines */
    size_t count, capacity;
} gt_sim_vclock;

static inline bool gt_sim_epoch_is_retired(gt_sim_epoch epoch)
{
    return epoch.tick <= epoch.timeline->retired;
}

static inline bool gt_sim_epoch_is_awaited(gt_sim_epoch epoch)
{
    return epoch.tick <= epoch.timeline->awaited;
}

/* Whether `epoch` happens before whatever has this clock. */
bool gt_sim_vclock_covers(const gt_sim_vclock *clock, gt_sim_epoch epoch);
bool gt_sim_vclock_has_finished(const gt_sim_vclock *clock);

void gt_sim_vclock_add(gt_sim_vclock *clock, gt_sim_epoch epoch);
void gt_sim_vclock_join(gt_sim_vclock *clock, const gt_sim_vclock *other);
void gt_sim_vclock_drop_retired(gt_sim_vclock *clock);
/* Frees its memory, and leaves it empty. */
void gt_sim_vclock_clear(gt_sim_vclock *clock);

/* A timeline for work that has this clock: a spare one whose work it covers, or else a new one. */
gt_sim_timeline *gt_sim_timeline_open(const gt_sim_vclock *clock);
/* Makes it a spare one. */
void gt_sim_timeline_close(gt_sim_timeline *timeline);
