/* The report formats (docs/reports.md). Each has the shape of a gt_output_writer. */
#pragma once

#include "base/error.h"
#include "results/verdict.h"

/* `context` is a gt_results. */
void gt_write_json(FILE *out, const void *context);
void gt_write_junit(FILE *out, const void *context);

typedef struct {
    const gt_results *results;
    gt_verdict verdict;
} gt_judged_results;

/* index.html. `context` is a gt_judged_results. */
void gt_write_index(FILE *out, const void *context);

/* One report on line counts. */
typedef struct {
    const gt_coverage *coverage;
    const gt_line_counts *counts; /* of one device, or the merged ones */
    const gt_file_counts *file;   /* for the page of one file */
    int64_t timestamp;            /* seconds since 1970 */
} gt_coverage_view;

/* `context` is a gt_coverage_view. */
void gt_write_cobertura(FILE *out, const void *context);
void gt_write_coverage_index(FILE *out, const void *context);
void gt_write_coverage_page(FILE *out, const void *context);
/* The name that the index links to for a file's page. */
const char *gt_coverage_page_name(gt_arena *arena, const gt_file_counts *file);
