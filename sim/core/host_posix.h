/* What host_posix.c needs from Linux or macOS. */
#pragma once

#include "host.h"

#include <sys/types.h>

/* As fork() and waitpid(). */
pid_t gt_sim_fork(void);
bool gt_sim_reap(pid_t child);
