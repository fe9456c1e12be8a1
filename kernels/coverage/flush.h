/* Saves coverage counts where the compiler's runtime would lose them. Linking this in also makes
 * a program save them when a signal ends it. It is linked only with coverage on, so other support
 * code sees these functions as weak, and NULL without it. */
#pragma once

/* The definitions must not be weak: on Windows, other object files cannot link to a weak
 * definition. */
#ifndef GT_COVERAGE_WEAK
#define GT_COVERAGE_WEAK __attribute__((weak))
#endif

/* For a process that is about to end without exit(). */
void gt_coverage_flush(void) GT_COVERAGE_WEAK;
/* For the child of a fork, whose parent will save what has been counted so far. */
void gt_coverage_restart(void) GT_COVERAGE_WEAK;
