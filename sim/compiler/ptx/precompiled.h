/* Keeps our prelude, and the standard headers that it includes, precompiled in the user's cache.
 * They are nine tenths of the time that clang takes to read a small file. */
#pragma once

#include "passes.h"

/* Makes the header if need be. NULL if there is none, and the prelude must be read as text. */
const char *gt_precompiled_prelude(const gt_passes *passes, gt_side side);
void gt_precompiled_add_flags(gt_arena *arena, gt_strings *command, const char *path);

/* Whether clang has refused the header, as it does once a file in it has changed. */
bool gt_precompiled_is_refused(const char *said, const char *path);
