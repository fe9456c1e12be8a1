/* Reads what a compiler or linker printed when it failed. */
#pragma once

#include "results/results.h"

/* The first error of `log`, and its place if it has one. The id is left NULL. */
gt_cause gt_diagnose_first_error(gt_arena *arena, const char *log);

/* If `log` shows that the toolchain is at fault, that cause's id and remedy; else nothing. */
gt_cause gt_diagnose_toolchain(const char *log);

/* A source file that lacks a header or a feature has more errors that follow from that. Returns
 * where the first error of any other file starts in `log`, or NULL if there is none. A file lacks
 * something if one of its errors holds any of `signs`, which end with NULL. */
const char *gt_diagnose_other_error(gt_arena *arena, const char *log, const char *const *signs);

/* If gputest-nvcc refused a feature that `sim` lacks, that cause and its place; else nothing. */
gt_cause gt_diagnose_unsupported(gt_arena *arena, const char *log);
