/* The size of a hook's access does not tell what alignment its type needs, so the compiler makes
 * that check itself and calls us when it fails. These are the cases that it leaves out. */
#pragma once

#include "announce.h"

void gt_sim_alignment_see_atomic(const gt_sim_hook_access *access);
/* One end of a copy. */
void gt_sim_alignment_see_copy(const gt_sim_hook_access *access, uintptr_t other_end);
