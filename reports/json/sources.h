/* The project's sources, as far as reports show them. */
#pragma once

#include "results/results.h"

#include <stdio.h>

/* The text of a file as it was tested, or NULL. A run reads it from the project, and a merge has it
 * from the reports that it joined. */
const char *gt_source_text(gt_arena *arena, const gt_coverage *coverage, const char *path);

/* A test may name any file as the place of its failure. Only the project's own may be shown. */
bool gt_source_is_in_project(gt_arena *arena, const char *path);

/* sources.json, which takes them to a merge. `context` is a gt_results. */
void gt_write_sources(FILE *out, const void *context);
