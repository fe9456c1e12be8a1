/* Counts simulated work, so that a test sized for a GPU is skipped at the same point on every
 * machine. A step is a thread, an arrival at a barrier or warp function, or a turn of a loop. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Returns false once the case has used more than its budget. */
bool gt_sim_budget_charge(uint64_t steps);
/* Takes back the steps of work that is to be done again. */
void gt_sim_budget_refund(uint64_t steps);
/* The running launch may be polling for the host or for another core, so its steps depend on
 * timing. gputest is told how many steps such launches took. */
void gt_sim_budget_note_waiting(void);
void gt_sim_budget_end_launch(uint64_t spent_before);
uint64_t gt_sim_budget_spent(void);
void gt_sim_budget_reset(void);
/* Tells gputest of the steps since the last call or reset. It is also called at exit. */
void gt_sim_budget_record(void);

/* Skips the case as sim-too-slow. `what` names the work during which the budget ran out. */
_Noreturn void gt_sim_budget_exceeded(const char *what, const char *file, int line);
