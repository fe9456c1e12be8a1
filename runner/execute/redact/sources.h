/* Chooses the source text that reports may show. A test can name any path as the place of its
 * failure, and a link can lead anywhere, so the writers of reports read no file themselves. */
#pragma once

#include "plan/units.h"
#include "redact/secrets.h"

typedef struct {
    const char *root;      /* absolute and without links */
    const char *home;      /* the same, unless `root` is the copy that --staged tests */
    const char *build_dir; /* from the root */
    gt_units units;
    gt_secrets secrets;
} gt_source_scope;

/* The text, by path, of those files in the coverage and at the places of causes that are the
 * project's own. */
const gt_map *gt_sources_gather(gt_arena *arena, gt_source_scope scope, const gt_results *results);
