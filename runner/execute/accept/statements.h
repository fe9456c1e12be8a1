/* The code of a source file, in a form that comments and layout do not change. */
#pragma once

#include "base/list.h"

/* A statement, or the head of a function, an `if` or a loop. Braces belong to none. */
typedef struct {
    const char *key;         /* see gt_code_key */
    const char *start, *end; /* in the file's text */
    int first_line, last_line;
    uint32_t function;      /* counts from 1 in the file; 0 outside any */
    uint64_t function_name; /* a hash */
} gt_statement;
typedef GT_LIST(gt_statement) gt_statements;

/* They point into `text`. */
gt_statements gt_statements_split(gt_arena *arena, const char *text);
/* The code of each line, from 0, with NULL for a line that has none. */
gt_strings gt_code_lines(gt_arena *arena, const char *text);

/* Part of a file's text on one line, without comments, and with single spaces. */
const char *gt_code_between(gt_arena *arena, const char *start, const char *end);
/* Such code without its spaces and braces. */
const char *gt_code_key(gt_arena *arena, const char *code);
