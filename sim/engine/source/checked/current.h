/* The checked launch and thread that are running. One system thread runs all of a launch.
 *
 * This folder turns the host compiler's sanitizer hooks into the events of checks/events.h. The
 * hooks say less than an instruction does, so all the guesses that fill the gaps are here. */
#pragma once

#include "checks/events.h"
#include "gputest/config.h"

/* It lives on the thread's own stack. */
typedef struct {
    gt_sim_lanes lane; /* with no site */
    struct gt_sim_hooked_block *block;
    unsigned rank;
    unsigned grid_barriers; /* that it has passed */
} gt_sim_checked_thread;

GT_SIM_HIDDEN extern struct gt_sim_now {
    gt_sim_checked_thread *thread; /* NULL unless a checked kernel runs */
    const gt_sim_grid *grid;
    bool sees_all;   /* every .cu file of the program has the checks, so no wait goes unseen */
    bool has_fenced; /* some thread of the launch has */
    /* A guess waits for the thread's next accesses, which must therefore take the slow path. */
    bool has_open_guess;
    bool has_checked_module; /* of this front end, as against only host code with its hooks */
} gt_sim_now;

/* All the kernel's frames lie below the thread's own record. */
static inline uintptr_t gt_sim_stack_top(void)
{
    return (uintptr_t)gt_sim_now.thread;
}
