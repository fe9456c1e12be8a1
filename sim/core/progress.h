/* Tells gputest that large pieces of work keep ending, so that at the time limit it can tell a
 * program that is too big for the simulator from one that hangs. One piece runs at a time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Work of fewer steps is no progress: a GPU would take about as long to start it, so an endless
 * loop of such launches is a hang there too. Workers charge the budget about this often. */
enum { GT_SIM_LARGE_WORK = 1 << 12 };

typedef struct {
    const char *name, *file;
    int line;
    uint64_t blocks;
} gt_sim_progress_kernel;

void gt_sim_progress_begin_kernel(gt_sim_progress_kernel begun);
/* A copy, a fill or a library call that has been charged for. It cannot hang. */
void gt_sim_progress_begin_routine(bool may_be_long);
/* `is_last`: the process is about to be ended. */
void gt_sim_progress_end(bool is_last);

/* Any worker calls this after it has charged for `blocks` more that have ended. Returns how many
 * records have been written so far. */
uint64_t gt_sim_progress_add_blocks(uint64_t blocks);
/* The same for a block that has not ended, but is measurably nearer to its end. */
void gt_sim_progress_add_headway(void);
/* A block has long been in a loop at this place, which may be NULL, and shows no sign of ending. */
void gt_sim_progress_stall(const char *file, int line);
/* The kernel starts again from its first block. */
void gt_sim_progress_restart(void);
