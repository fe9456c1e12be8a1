/* The compile_commands.json of the sources that gputest compiles itself. Private to build/. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Paths are from the working directory. */
typedef struct {
    const char *source, *object;
    gt_strings argv;
} gt_compilation;

typedef GT_LIST(gt_compilation) gt_compilations;

/* Writes the file in `dir`. A run may select only some targets, so the entries of other sources
 * stay as long as those exist. */
bool gt_compile_database_update(gt_arena *arena, const char *dir, gt_compilations compilations,
                                gt_error *err);
