/* The lines of source around each place that a page names. */
#pragma once

#include "results/results.h"

#include <stdio.h>

typedef struct {
    uint32_t number; /* in the order of finding */
    const char *file;
    int line, first_line;
    gt_strings lines;
    const char *coverage_page; /* from the reports folder; NULL if the file has none */
} gt_excerpt;

/* Set the first two members; the rest starts zeroed. */
typedef struct {
    gt_arena *arena;
    const gt_coverage *coverage;
    gt_map lines_by_file, by_place;
    GT_LIST(gt_excerpt *) found;
} gt_excerpts;

/* NULL if the cause has no place that can be shown, or very many places have been asked for. */
const gt_excerpt *gt_excerpts_find(gt_excerpts *all, const gt_cause *cause);
void gt_excerpt_write(FILE *out, const gt_excerpt *excerpt);

typedef struct {
    const char *headline; /* the first line; may be empty */
    const char *details;  /* NULL if there are none */
} gt_message;

/* Splits a cause's message, and drops its own quotation of the line that `shown` marks. */
gt_message gt_message_beside(gt_arena *arena, const gt_cause *cause, const gt_excerpt *shown);
