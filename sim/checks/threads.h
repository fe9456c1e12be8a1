/* The launch, block and thread that are running, as the checkers see them. One launch runs at a
 * time, on one system thread, so findings are the same on every run. */
#pragma once

#include "findings.h"
#include "order.h"
#include "runtime/engine.h"
#include "source/frames.h"

/* A thread at a barrier or in a warp function. */
typedef struct {
    unsigned rank;
    const gt_sim_frame *frame; /* valid while it waits */
    uintptr_t stack_top;
} gt_sim_waiter;

typedef struct {
    unsigned waiting;  /* lanes in a warp function that has not been seen to end */
    unsigned exited;   /* lanes that have ended */
    unsigned fell_off; /* those of them that met no `return` */
    unsigned masks[32], groups[32];
} gt_sim_checked_lanes;

typedef struct gt_sim_checked_block {
    uint64_t number;
    unsigned running; /* threads that have not ended */
    bool has_passed_barrier;
    uint64_t barriers; /* the engine's count, when last seen */
    gt_sim_block_order *order;
    struct gt_sim_shared_snapshot *snapshot; /* while it is set aside */

    /* For barriers.c: */
    gt_sim_waiter first;  /* at the next barrier */
    uintptr_t first_path; /* what tells its barrier from others, or 0 if none has come */
    int quitter;          /* the rank of a thread that skips it, or -1 */

    gt_sim_checked_lanes warps[GT_SIM_MAX_BLOCK_THREADS / 32];
    gt_sim_waiter in_warp[GT_SIM_MAX_BLOCK_THREADS];
    struct gt_sim_checked_block *next;
} gt_sim_checked_block;

/* It lives on the thread's own stack. */
typedef struct {
    gt_sim_checked_block *block;
    unsigned rank;
    unsigned grid_barriers; /* that it has passed */
} gt_sim_checked_thread;

GT_SIM_HIDDEN extern struct gt_sim_now {
    gt_sim_checked_thread *thread; /* NULL unless a checked kernel runs */
    const gt_sim_grid *grid;
    bool sees_all; /* every .cu file of the program has the checks, so no wait goes unseen */
} gt_sim_now;

/* All the kernel's frames lie below the thread's own record. */
static inline uintptr_t gt_sim_stack_top(void)
{
    return (uintptr_t)gt_sim_now.thread;
}

void gt_sim_threads_begin_launch(const gt_sim_grid *grid);
void gt_sim_threads_end_launch(void);

/* Where the kernel is defined. */
gt_sim_place gt_sim_launch_place(void);
gt_sim_place gt_sim_waiter_place(gt_sim_waiter waiter, uintptr_t *pc);

typedef struct {
    char text[96];
} gt_sim_name;

/* "thread (1,0,0)", and "block (2,0,0), thread (1,0,0)". */
gt_sim_name gt_sim_thread_name(unsigned rank);
gt_sim_name gt_sim_full_name(uint64_t block, unsigned rank);
/* Adds "in kernel 'NAME', block (…), thread (…)" for a thread of the running block. */
void gt_sim_finding_name_thread(gt_sim_finding *finding, unsigned rank);
