/* The description of the machine in reports. It never includes the host name or the user name. */
#pragma once

#include "machine/machine.h"

/* GPUTEST_PLATFORM, or such as "linux-x86_64". Returns NULL if the variable is not a plain name. */
const char *gt_machine_info_platform(gt_arena *arena, gt_error *err);

/* Fills `results->machine`, and starts no process to do so. */
void gt_machine_info_gather(gt_arena *arena, const gt_machine *machine, gt_results *results);
