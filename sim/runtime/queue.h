/* Runs tasks, and lets the host wait for them.
 *
 * A task normally runs before the call that submits it returns, which is one of the orders that a
 * GPU may choose. One that may wait for the host runs on a helper thread. If it stalls, the call
 * returns without it, and the tasks that depend on it are queued. Kernels run one at a time, but
 * other work runs beside one that has stalled.
 *
 * With the checks on, a host function starts late, since its start tells the host of its stream's
 * progress: see host_view.h. */
#pragma once

#include "task.h"

/* Gives the task its epoch, and adds what the host knows to its clock. The caller holds
 * gt_sim_lock, and must go on to submit it. */
void gt_sim_queue_reserve(gt_sim_task *task, gt_sim_timeline *timeline);
/* Takes over the task's clock, and borrows its work. `may_stall` is for kernels. */
void gt_sim_queue_submit(gt_sim_task *task, bool may_stall);

/* Blocks until the work has finished, which the host then knows. */
void gt_sim_queue_await(const gt_sim_vclock *clock);
/* The same for the runtime's own needs: the program has not waited. */
void gt_sim_queue_finish(const gt_sim_vclock *clock);
/* Whether the work has finished. If so, the host then knows. */
bool gt_sim_queue_query(const gt_sim_vclock *clock);
/* Runs what can be run of the work, and lets the host know of that much. */
void gt_sim_queue_flush(const gt_sim_vclock *clock);

/* How many tasks there have been. */
extern _Atomic uint64_t gt_sim_queue_submissions;

/* Whether the device is running work that has not stalled. The caller holds gt_sim_lock. */
bool gt_sim_queue_is_busy(void);
/* Whether no task has been left to run after the call that submitted it. */
bool gt_sim_queue_is_empty(void);
/* Under gt_sim_lock: the running kernel has ended. If it had stalled, the queue is busy again until
 * its task finishes. */
void gt_sim_queue_see_kernel_end(void);
void gt_sim_queue_wait_until_idle(void);
/* Lets work seem to take a while again, which it stops doing once that has cost enough time. */
void gt_sim_queue_begin_case(void);
/* For a host function that has waited for a value, which any work may have written. Cuts `clock`
 * down to what has finished, and puts that before all work that has not started. */
void gt_sim_queue_take_as_done(gt_sim_vclock *clock);
