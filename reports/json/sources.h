/* The project's sources, as far as reports show them. */
#pragma once

#include "results/results.h"

#include <stdio.h>

/* The text of a file as it was tested, or NULL if reports may not show it. */
const char *gt_source_text(const gt_coverage *coverage, const char *path);

/* sources.json, which takes them to a merge. `context` is a gt_results. */
void gt_write_sources(FILE *out, const void *context);
