/* An error as a value: what went wrong, where in the user's files, and what to try. Modules
 * fill one in and return false or NULL; only a program's top level prints it. */
#pragma once

#include "base/buffer.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>

/* Line and column count from 1, and are 0 if unknown. */
typedef struct {
    const char *file;
    int line, column;
} gt_location;

#define GT_NOWHERE ((gt_location){0})

/* Owns its strings, at.file too. A zeroed error is unset. */
typedef struct {
    gt_location at;
    char *message, *hint;
} gt_error;

/* Replaces what `err` held. */
void gt_error_set(gt_error *err, gt_location at, const char *format, ...) GT_PRINTF(3, 4);
void gt_error_set_hint(gt_error *err, const char *format, ...) GT_PRINTF(2, 3);

/* The same as expressions that are false, for `return GT_FAIL(...)`. */
#define GT_FAIL(err, at, ...) (gt_error_set((err), (at), __VA_ARGS__), false)
#define GT_HINT(err, ...) (gt_error_set_hint((err), __VA_ARGS__), false)

/* Formats it as a compiler would. `program` is shown if the location is unknown. */
void gt_error_describe(gt_buffer *out, const gt_error *err, const char *program);
void gt_error_print(const gt_error *err, const char *program, FILE *out);
void gt_error_clear(gt_error *err);
