/* Lets a thread sleep until state that gt_sim_lock guards has changed. The waiter reads the count,
 * tests the state, and then waits for a later count, so no change in between is missed. */
#pragma once

#include <pthread.h>

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    _Atomic unsigned count;
} gt_sim_eventcount;

#define GT_SIM_EVENTCOUNT                                                                          \
    {                                                                                              \
        .mutex = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER                    \
    }

void gt_sim_eventcount_advance(gt_sim_eventcount *events);
/* Returns once the count differs from `seen` or, unless that is 0, after `microseconds`. */
void gt_sim_eventcount_wait(gt_sim_eventcount *events, unsigned seen, long microseconds);
