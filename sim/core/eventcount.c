#include "eventcount.h"

#include <time.h>

enum { NANOSECONDS = 1000000000 };

void gt_sim_eventcount_advance(gt_sim_eventcount *events)
{
    pthread_mutex_lock(&events->mutex);
    events->count++;
    pthread_mutex_unlock(&events->mutex);
    pthread_cond_broadcast(&events->changed);
}

static struct timespec time_after(long microseconds)
{
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    long long nanoseconds = time.tv_nsec + microseconds * 1000LL;
    return (struct timespec){time.tv_sec + nanoseconds / NANOSECONDS,
                             (long)(nanoseconds % NANOSECONDS)};
}

void gt_sim_eventcount_wait(gt_sim_eventcount *events, unsigned seen, long microseconds)
{
    struct timespec deadline = microseconds ? time_after(microseconds) : (struct timespec){0};
    int error = 0;
    pthread_mutex_lock(&events->mutex);
    while (!error && events->count == seen)
        error = microseconds ? pthread_cond_timedwait(&events->changed, &events->mutex, &deadline)
                             : pthread_cond_wait(&events->changed, &events->mutex);
    pthread_mutex_unlock(&events->mutex);
}
