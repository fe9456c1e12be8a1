/* What nvcc is reported architectures, and how text gets through it unchanged. Private to build/.
 */
#pragma once

#include "plan/plan.h"

/* The target's `cuda_flags` and the architectures; for a compilation, line numbers too. */
gt_strings gt_nvcc_cuda_flags(gt_arena *arena, const gt_machine *machine, const gt_unit *unit,
                              bool compiles);

/* nvcc splits its arguments at commas and passes them through a shell. So defines that hold more
 * than letters and digits reach .cu files in a header, as do those whose name is one letter: this
 * is its text, or NULL if there are none. */
const char *gt_nvcc_defines_header(gt_arena *arena, gt_strings defines);
/* Whether a define is left out of that header. */
bool gt_nvcc_suits_command_line(const char *define);

/* Whether a word reaches the host compiler as it is, through nvcc. */
bool gt_nvcc_is_plain(const char *text);

/* A host compiler's flag as the value of nvcc's -Xcompiler. */
const char *gt_nvcc_for_host(gt_arena *arena, const char *flag);

/* The unit's `arch`, or the default for this machine. */
gt_strings gt_nvcc_archs(gt_arena *arena, const gt_machine *machine, const gt_unit *unit);

/* Code for each architecture, and the PTX of the newest for GPUs that are newer still. */
gt_strings gt_nvcc_gencode(gt_arena *arena, gt_strings archs);

/* Puts a backslash before each of the `special` characters. */
const char *gt_nvcc_escape(gt_arena *arena, const char *text, const char *special);
