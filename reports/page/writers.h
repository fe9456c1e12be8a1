/* The HTML pages of a run. Each writer is a gt_output_writer. */
#pragma once

#include "results/verdict.h"

#include <stdio.h>

typedef struct {
    const gt_results *results;
    gt_verdict verdict;
} gt_judged_results;

/* index.html. `context` is a gt_judged_results. */
void gt_write_index(FILE *out, const void *context);

/* `context` is a gt_coverage_view. */
void gt_write_coverage_index(FILE *out, const void *context);
void gt_write_coverage_page(FILE *out, const void *context);
/* The name that the index links to for a file's page. */
const char *gt_coverage_page_name(gt_arena *arena, const gt_file_counts *file);
