/* The source text that reports may show. */
#pragma once

#include "results/results.h"

#include <stdio.h>

/* The text of a file as it was tested, or NULL if reports may not show it. */
const char *gt_source_text(const gt_coverage *coverage, const char *path);

/* Writes sources.json, from which a merge gets the text. `context` is a gt_results. */
void gt_write_sources(FILE *out, const void *context);
