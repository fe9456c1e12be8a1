/* Writes the program of a kernel suite. Private to build/.
 *
 * The text holds neither the suite's line numbers nor any sweep value that it can do without, so
 * that changing those compiles nothing. Each piece of the user's C is given a numbered stand-in
 * for a file name instead, which build/harness/log.h turns back into its place in the YAML. */
#pragma once

#include "plan/units.h"

typedef GT_LIST(gt_location) gt_harness_pieces; /* by number */

#define GT_HARNESS_STAND_IN "<suite-"

typedef struct {
    const char *text;
    const char *reference; /* of a second file, in the reference's language; NULL if none */
    gt_harness_pieces pieces;
    const char *places;   /* the text of the file that kernels/harness/places.h reads */
    uint64_t device_hash; /* of all in `text` that may differ between the devices of a suite */
} gt_harness_source;

gt_harness_source gt_harness_generate(gt_arena *arena, const gt_unit *unit);
