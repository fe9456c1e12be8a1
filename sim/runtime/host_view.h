/* What the host knows of the work that has finished. All host threads share this view, since how
 * they order each other cannot be seen. Unless one says otherwise, the caller holds gt_sim_lock. */
#pragma once

#include "task.h"

/* A task is about to be submitted: adds what the host knows to its clock. */
void gt_sim_host_view_begin_task(gt_sim_vclock *after);
void gt_sim_host_view_end_task(gt_sim_epoch epoch);
/* Whether every task has ended. This takes the lock itself. */
bool gt_sim_host_view_is_idle(void);

/* The host has learnt of as much of the work as has finished. */
void gt_sim_host_view_learn(const gt_sim_vclock *clock);
/* For the checks: the running task has seen the effect of another, which may have yet to finish. */
void gt_sim_host_view_learn_of_started(gt_sim_epoch epoch);

/* With the checks on, work seems to take a while, so that a program which does not wait for it is
 * caught. */
bool gt_sim_work_seems_slow(void);
/* Whether a query should fail although the work may have finished, as the first one does. */
bool gt_sim_host_view_denies(const gt_sim_vclock *clock);
/* Before a wait ends, lets the other threads submit their work. The lock is not held. */
void gt_sim_host_view_linger(const gt_sim_vclock *clock);
void gt_sim_host_view_begin_case(void);
