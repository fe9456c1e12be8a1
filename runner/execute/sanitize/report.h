/* Turns what compute-sanitizer prints into findings, as it is printed. */
#pragma once

#include "results/results.h"

/* Any more are dropped. */
enum { GT_SANITIZER_MAX_FINDINGS = 200 };

typedef struct gt_sanitizer_reader gt_sanitizer_reader;

typedef struct {
    gt_findings findings;   /* one for each cause and place */
    const char *tool_error; /* why the check is incomplete, or NULL */
    bool has_error;         /* among the findings */
    bool saw_cuda;          /* if not, the tool exits with 0 however the program ended */
    bool program_failed;    /* its exit status was not 0 */
    bool program_crashed, lost_exit_code;
} gt_sanitizer_report;

/* The tool names files without their folders: they are looked up in `source_dirs`. */
gt_sanitizer_reader *gt_sanitizer_open(gt_arena *arena, gt_strings source_dirs);
/* Takes any piece of the output, in which the program's own lines are ignored. */
void gt_sanitizer_add(gt_sanitizer_reader *reader, const char *bytes, size_t length);
gt_sanitizer_report gt_sanitizer_close(gt_sanitizer_reader *reader);
