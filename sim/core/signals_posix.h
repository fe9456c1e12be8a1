/* What Linux and macOS say differently of a fault. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Whether a SIGSEGV or SIGBUS is for an access that no mapping could have made right. */
bool gt_sim_is_malformed_access(const siginfo_t *info);
