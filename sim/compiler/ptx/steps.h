/* The steps of the ptx front end: clang compiles device code to PTX, and host code that holds it.
 */
#pragma once

#include "clang.h"

/* If it failed and the driver's error is unset, it was clang that refused. */
typedef struct {
    bool ok;
    const char *said; /* by clang; nothing has been shown */
    const char *first_error;
    gt_strings refused_command; /* if it failed on the source text, a command that reads that */
    bool crosses_spaces;        /* nvcc would refuse the file too */
} gt_ptx_outcome;

gt_ptx_outcome gt_ptx_compile(gt_driver *driver, const gt_clang *clang, gt_input source,
                              const char *object);
/* Writes only the device code. */
gt_ptx_outcome gt_ptx_write_module(gt_driver *driver, const gt_clang *clang, gt_input source,
                                   const char *output);

/* A command that reads `source` as host code; the caller adds what to make of it. */
gt_strings gt_ptx_reading_command(gt_driver *driver, const gt_clang *clang, gt_input source);

/* Takes a small kernel through every step, with checks, and with none of the user's options. */
gt_clang_trial gt_ptx_try;
