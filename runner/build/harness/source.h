/* Generates the program of a kernel suite. Private to build/.
 *
 * The text has no YAML line numbers, and only the sweep values that must be compiled in, so that
 * changing the others needs no recompilation. Each piece of the user's C gets a numbered
 * placeholder for a file name, which build/harness/log.h maps back to its YAML location. */
#pragma once

#include "plan/units.h"

typedef GT_LIST(gt_location) gt_harness_pieces; /* by number */

#define GT_HARNESS_PLACEHOLDER "<suite-"

typedef struct {
    const char *text;
    const char *reference; /* of a second file, in the reference's language; NULL if none */
    gt_harness_pieces pieces;
    const char *places;   /* the text of the file that kernels/harness/places.h reads */
    uint64_t device_hash; /* of all in `text` that may differ between the devices of a suite */
} gt_harness_source;

gt_harness_source gt_harness_generate(gt_arena *arena, const gt_unit *unit);
