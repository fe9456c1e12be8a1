/* Source excerpts: the lines around each location that a page mentions. */
#pragma once

#include "results/results.h"

#include <stdio.h>

typedef struct {
    uint32_t number; /* its index in `found` */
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

/* NULL if the cause has no location that can be shown, or the page has reached its limit of
 * excerpts. */
const gt_excerpt *gt_excerpts_find(gt_excerpts *all, const gt_cause *cause);
void gt_excerpt_write(FILE *out, const gt_excerpt *excerpt);

typedef struct {
    const char *headline; /* the first line; may be empty */
    const char *details;  /* NULL if there are none */
} gt_message;

/* Splits a cause's message into headline and details. If the message quotes the line that `shown`
 * highlights, that quotation is dropped. */
gt_message gt_message_beside(gt_arena *arena, const gt_cause *cause, const gt_excerpt *shown);
