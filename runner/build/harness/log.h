/* Makes a compiler's messages about a kernel suite's program point at the suite. Private to
 * build/. */
#pragma once

#include "build/harness/source.h"

/* Replaces each piece's placeholder file name with its YAML location. An error inside the harness's
 * own templates is moved to the piece that caused it. */
const char *gt_harness_translate(gt_arena *arena, gt_harness_pieces pieces, const char *log);
