/* Reads what a compiler or linker printed when it failed. */
#pragma once

#include "results/results.h"

/* The first error of `log`, and its place if it has one. The id is left NULL. */
gt_cause gt_diagnose_first_error(gt_arena *arena, const char *log);

/* If `log` shows that the toolchain is at fault, that cause's id and remedy; else nothing. */
gt_cause gt_diagnose_toolchain(const char *log);

/* A missing header or feature causes follow-on errors in the same file. This skips every file with
 * an error that contains one of `markers`, which end with NULL, and returns the first error of any
 * other file in `log`, or NULL. */
const char *gt_diagnose_other_error(gt_arena *arena, const char *log, const char *const *markers);

/* If gputest-nvcc refused a feature that `sim` lacks, that cause and its place; else nothing. */
gt_cause gt_diagnose_unsupported(gt_arena *arena, const char *log);
