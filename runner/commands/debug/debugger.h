/* Turns the command of a test into one that starts it under gdb or cuda-gdb. */
#pragma once

#include "plan/units.h"
#include "process/supervisor.h"
#include "results/results.h"

typedef struct {
    const char *program; /* the debugger */
    const char *script;  /* a path at which its commands are written */
    gt_device_kind kind;
    gt_engine engine;          /* on `sim` */
    const gt_finding *finding; /* the one to stop at, or NULL */
    bool had_trial;            /* if not, it stops at the first error */
} gt_debugger;

/* "gdb" or "cuda-gdb". */
const char *gt_debugger_name(gt_device_kind kind);
/* Writes the script, and changes `process`. */
bool gt_debugger_wrap(gt_arena *arena, const gt_debugger *debugger, const gt_unit *unit,
                      gt_child_options *process, gt_error *err);
