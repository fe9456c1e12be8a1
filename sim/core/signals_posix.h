/* What Linux and macOS say differently of a fault. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Whether a SIGSEGV or SIGBUS is for an access that no mapping could have made right. */
bool gt_sim_is_malformed_access(const siginfo_t *info);

/* Has `filter` see SIGSEGV and SIGTRAP before anyone else, taking them back from any handler that
 * was set since. If it returns true, the thread goes on. */
void gt_sim_signals_filter(bool (*filter)(int number, siginfo_t *info, void *context));
