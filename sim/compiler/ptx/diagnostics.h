/* Reads the errors that clang has printed. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct {
    gt_location at; /* no file if it has no place */
    const char *message;
} gt_remark;

/* The first remark is the error, and the rest are its notes. */
typedef struct {
    GT_LIST(gt_remark) remarks;
    bool is_fatal;
} gt_diagnostic;
typedef GT_LIST(gt_diagnostic) gt_diagnostics;

gt_diagnostics gt_diagnostics_read(gt_arena *arena, const char *said);
/* The places of the warnings that `flag`, such as "-Wunused-function", has asked for. */
typedef GT_LIST(gt_location) gt_warning_places;
gt_warning_places gt_diagnostics_warned(gt_arena *arena, const char *said, const char *flag);
/* The first error with its place, or else the first line. */
const char *gt_diagnostics_summary(gt_arena *arena, const char *said);
