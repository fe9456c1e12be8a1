/* The flags that a build gives the host compiler, which is mostly gcc, as clang can take them. */
#pragma once

#include "base/list.h"

/* Leaves out those for coverage and link-time optimisation, whose files only the host compiler's
 * tools could read, and -Werror, since clang warns of other things. */
gt_strings gt_host_flags_for_clang(gt_arena *arena, gt_strings flags);
/* Of those, the ones that change what the source means, as nvcc has them do for device code too. */
gt_strings gt_host_flags_for_device(gt_arena *arena, gt_strings flags);

/* Removes the flags that clang has said it does not know. Returns whether there were any. */
bool gt_host_flags_drop_refused(gt_arena *arena, gt_strings *flags, const char *said);

/* Adds what makes clang accept what nvcc and gcc only warn of. */
void gt_host_flags_add_leniency(gt_arena *arena, gt_strings *command);
