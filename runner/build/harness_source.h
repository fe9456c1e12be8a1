/* Writes the CUDA program of a kernel suite. Private to build/.
 *
 * The text holds neither the sweep's values nor the suite's line numbers, so that changing the
 * values compiles nothing. Each piece of the user's C is given a numbered stand-in for a file
 * name instead, which gt_harness_translate turns back into its place in the YAML. */
#pragma once

#include "config/kernel_model.h"

typedef struct {
    const char *text;
    gt_words pieces; /* by number */
} gt_harness_source;

/* `source` is the kernel's file, from the project root. */
gt_harness_source gt_harness_generate(gt_arena *arena, const gt_kernel_suite *suite,
                                      const gt_tolerance *given, const char *source);
/* Rewrites the stand-in names in a compiler's messages. */
const char *gt_harness_translate(gt_arena *arena, const gt_harness_source *source, const char *log);
