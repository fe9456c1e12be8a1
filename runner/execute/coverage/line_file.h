/* Reads the counts of Triton's kernels, in the form of protocol/jit.h. Private to coverage/. */
#pragma once

#include "base/error.h"
#include "results/coverage.h"

typedef struct {
    const char *path;
    uint32_t line;
    int64_t hits;
} gt_counted_place;
typedef GT_LIST(gt_counted_place) gt_counted_places;

/* Fills the empty `places`. An empty file, as a killed process may leave, has none. */
bool gt_line_file_read(gt_arena *arena, const char *path, gt_counted_places *places, gt_error *err);
