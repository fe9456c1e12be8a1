/* Ensures that no descendant outlives this process, even after SIGKILL. */
#pragma once

#include "base/list.h"

/* Call it once, before any child or thread is started. On Linux it forks and returns in the child;
 * the original process only forwards interrupts and the exit status. */
void gt_watchdog_start(void);

/* Sets a command to run if this process is killed, to end work that is on other machines. An empty
 * list clears it. No word may hold a line break. */
void gt_watchdog_set_cleanup(gt_strings argv);
