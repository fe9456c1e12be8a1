#include "vclock.h"

#include "core/report.h"

#include <stdlib.h>
#include <string.h>

/* The oldest first. One that has been taken through a clock stays listed until its turn comes. */
static gt_sim_timeline *first_spare, *last_spare;

/* Where the timeline is in the clock, or would be. */
static size_t position_of(const gt_sim_vclock *clock, const gt_sim_timeline *timeline)
{
    size_t low = 0, high = clock->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (clock->epochs[middle].timeline->id < timeline->id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool holds_at(const gt_sim_vclock *clock, size_t at, const gt_sim_timeline *timeline)
{
    return at < clock->count && clock->epochs[at].timeline == timeline;
}

bool gt_sim_vclock_covers(const gt_sim_vclock *clock, gt_sim_epoch epoch)
{
    if (gt_sim_epoch_is_retired(epoch))
        return true;
    size_t at = position_of(clock, epoch.timeline);
    return holds_at(clock, at, epoch.timeline) && clock->epochs[at].tick >= epoch.tick;
}

bool gt_sim_vclock_has_finished(const gt_sim_vclock *clock)
{
    for (size_t i = 0; i < clock->count; i++) {
        if (clock->epochs[i].tick > clock->epochs[i].timeline->finished)
            return false;
    }
    return true;
}

void gt_sim_vclock_drop_retired(gt_sim_vclock *clock)
{
    size_t kept = 0;
    for (size_t i = 0; i < clock->count; i++) {
        if (!gt_sim_epoch_is_retired(clock->epochs[i]))
            clock->epochs[kept++] = clock->epochs[i];
    }
    clock->count = kept;
}

static void make_room(gt_sim_vclock *clock, size_t more)
{
    if (clock->count + more <= clock->capacity)
        return;
    gt_sim_vclock_drop_retired(clock);
    clock->capacity = 2 * clock->count + more + 1;
    clock->epochs = gt_sim_realloc(clock->epochs, clock->capacity * sizeof *clock->epochs);
}

void gt_sim_vclock_add(gt_sim_vclock *clock, gt_sim_epoch epoch)
{
    make_room(clock, 1);
    size_t at = position_of(clock, epoch.timeline);
    gt_sim_epoch *slot = &clock->epochs[at];
    if (!holds_at(clock, at, epoch.timeline))
        memmove(slot + 1, slot, (clock->count++ - at) * sizeof *slot);
    else if (slot->tick > epoch.tick)
        return;
    *slot = epoch;
}

/* Merges from the far ends into the spare room, so that it needs no second array. */
static void merge(gt_sim_vclock *clock, const gt_sim_vclock *other)
{
    make_room(clock, other->count);
    gt_sim_epoch *epochs = clock->epochs;
    size_t own = clock->count, theirs = other->count, end = own + theirs, to = end;
    while (theirs) {
        gt_sim_epoch next = other->epochs[theirs - 1];
        if (own && epochs[own - 1].timeline->id > next.timeline->id) {
            epochs[--to] = epochs[--own];
            continue;
        }
        if (own && epochs[own - 1].timeline == next.timeline && epochs[--own].tick > next.tick)
            next = epochs[own];
        if (!gt_sim_epoch_is_retired(next))
            epochs[--to] = next;
        theirs--;
    }
    memmove(epochs + own, epochs + to, (end - to) * sizeof *epochs);
    clock->count = own + end - to;
}

void gt_sim_vclock_join(gt_sim_vclock *clock, const gt_sim_vclock *other)
{
    if (other->count && other != clock)
        merge(clock, other);
}

void gt_sim_vclock_clear(gt_sim_vclock *clock)
{
    free(clock->epochs);
    *clock = (gt_sim_vclock){0};
}

static void list_spare(gt_sim_timeline *timeline)
{
    timeline->is_listed = true;
    timeline->next_spare = NULL;
    *(first_spare ? &last_spare->next_spare : &first_spare) = timeline;
    last_spare = timeline;
}

/* The oldest spare one, if its work has retired. If not, that goes to the back. */
static gt_sim_timeline *find_retired(void)
{
    while (first_spare) {
        gt_sim_timeline *oldest = first_spare;
        first_spare = oldest->next_spare;
        oldest->is_listed = false;
        if (!oldest->is_spare)
            continue;
        if (oldest->retired == oldest->submitted)
            return oldest;
        list_spare(oldest);
        break;
    }
    return NULL;
}

static gt_sim_timeline *find_covered(const gt_sim_vclock *clock)
{
    for (size_t i = 0; i < clock->count; i++) {
        gt_sim_epoch epoch = clock->epochs[i];
        if (epoch.timeline->is_spare && epoch.tick == epoch.timeline->submitted)
            return epoch.timeline;
    }
    return find_retired();
}

gt_sim_timeline *gt_sim_timeline_open(const gt_sim_vclock *clock)
{
    static uint64_t last_id;
    gt_sim_timeline *timeline = find_covered(clock);
    if (!timeline) {
        timeline = gt_sim_alloc(sizeof *timeline);
        timeline->id = ++last_id;
    }
    timeline->is_spare = false;
    return timeline;
}

void gt_sim_timeline_close(gt_sim_timeline *timeline)
{
    timeline->is_spare = true;
    if (!timeline->is_listed)
        list_spare(timeline);
}
