/* What a person reads at the end of a run. */
#pragma once

#include "results/verdict.h"
#include "text/console.h"

/* The changes, the table, the problems, coverage and the verdict. */
void gt_summary_print(const gt_console *console, const gt_results *results, gt_verdict verdict);

/* Such as "Passed on cpu, sim. Nothing ran on a GPU." */
const char *gt_summary_verdict(gt_arena *arena, const gt_results *results, gt_verdict verdict);
/* Such as "3 passed, 0 failed, 1 skipped". */
const char *gt_summary_totals(gt_arena *arena, const gt_results *results);
/* The problems and coverage. */
void gt_summary_print_details(const gt_console *console, const gt_results *results);

/* comparison.c: what a comparison found, if there was one. */
void gt_comparison_print(const gt_console *console, const gt_results *results);
/* table.c: a row for each target and a column for each device. */
void gt_table_print(const gt_console *console, const gt_results *results);
/* problems.c: failures, warnings and skips, each grouped by cause. */
void gt_problems_print(const gt_console *console, const gt_results *results);
