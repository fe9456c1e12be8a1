/* The repository files that each unit was last compiled from. The dependency log has steps but no
 * units, so this is kept beside it. It is only a cache: a missing or damaged file is an empty
 * record. The working directory must be the root. */
#pragma once

#include "plan/plan.h"

typedef struct {
    const char *path; /* from the project root */
    uint64_t signature;
} gt_compiled_file;

typedef struct {
    const char *key;
    uint64_t settings; /* a hash of those that decide which headers are read */
    GT_LIST(gt_compiled_file) files;
} gt_compiled_unit;

typedef struct {
    gt_map by_key;
    GT_LIST(gt_compiled_unit *) units;
} gt_compiled;

gt_compiled gt_compiled_load(gt_arena *arena, const char *build_dir);
/* NULL unless the unit has been compiled with the settings that it has now. */
const gt_compiled_unit *gt_compiled_find(gt_arena *arena, const gt_compiled *compiled,
                                         const gt_unit *unit);
/* Whether none of its files has been touched since, so that it can include no others. */
bool gt_compiled_is_current(const gt_compiled_unit *unit);

/* Records the programs that were just built. Outside a repository it does nothing. */
void gt_compiled_update(const gt_plan *plan, const char *root, const char *build_dir);
