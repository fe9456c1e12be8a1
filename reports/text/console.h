/* Output for people: colours, symbols and line width. */
#pragma once

#include "base/error.h"
#include "results/results.h"

#include <stdio.h>

typedef enum { GT_PLAIN, GT_BOLD, GT_DIM, GT_GOOD, GT_BAD, GT_WARN } gt_style;

typedef struct {
    FILE *out;
    int width; /* of a terminal that can redraw a line; 0 for a pipe or a file */
    bool colour, symbols;
    bool is_workflow_log; /* GitHub's runner looks for commands in it */
} gt_console;

/* Colours need a terminal and no NO_COLOR; symbols need a terminal and a UTF-8 locale. */
gt_console gt_console_open(FILE *out);

/* Prints cleaned text (base/utf8.h), so a test's output cannot inject terminal escapes or workflow
 * commands. */
void gt_console_print(const gt_console *console, gt_style style, const char *format, ...)
    GT_PRINTF(3, 4);
/* Prints `text` with `lead` before each line. Past `most` lines, the middle is left out, or with
 * `keep_start` the end. */
void gt_console_block(const gt_console *console, gt_style style, const char *lead, const char *text,
                      size_t most, bool keep_start);

/* Prints it in a compiler's format: "FILE:LINE:COLUMN: error: ...". */
void gt_console_error(const gt_console *console, const gt_error *err);

/* A few cases in a few words: "5 passed", "1 of 5 failed", "skipped". */
const char *gt_console_totals(gt_arena *arena, const gt_console *console, gt_totals totals,
                              gt_style *style);
/* The symbol for a status, and a space; "" if symbols are off. */
const char *gt_console_symbol(const gt_console *console, gt_status status);
