/* A private copy of what is staged, in which tests can be built and run. */
#pragma once

#include "changes/repository.h"

/* Makes `dir`/tree hold the index's files, those of submodules too, and nothing else but the
 * project's .gputest folder. Files that are right already keep their times, so builds there are
 * incremental. Returns the project's root in the copy, or NULL. */
const char *gt_staged_copy(gt_arena *arena, const gt_repository *repository, const char *dir,
                           gt_error *err);
