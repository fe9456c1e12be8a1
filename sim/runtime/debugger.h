/* Stops in a debugger at findings and faults, if protocol/debugger.h's variable asks for that. */
#pragma once

#include "engine.h"
#include "protocol/ways.h"

bool gt_sim_debugger_is_there(void);
/* Whether this is the very finding that the debugger waits for. `kernel` may be NULL. */
bool gt_sim_debugger_awaits(const char *cause, int line, int other_line, gt_ways way,
                            const char *kernel);
/* Whether it wants to stop at every error by now. */
bool gt_sim_debugger_wants_errors(void);

/* Call it on the stack that the user should see. `grid`, which may be NULL, is the running launch.
 */
void gt_sim_debugger_break(const gt_sim_grid *grid);
/* While this is on, a stop is put off until gt_sim_debugger_catch_up(): the thread that it is about
 * is not the one that is running. */
void gt_sim_debugger_postpone(bool is_on);
void gt_sim_debugger_catch_up(void);
/* Says what the fault is, and stops, unless a checker has done both. */
void gt_sim_debugger_show_fault(const gt_sim_grid *grid, const gt_sim_outcome *outcome);
