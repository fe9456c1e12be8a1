/* Spills output that is too long for a capture to a file, so that a failure can be diagnosed from
 * all of it. Short output never touches the disk. A zeroed spill is empty. */
#pragma once

#include "process/capture.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
} gt_spill;

/* Call before `capture` takes the same bytes. The file is `stem` with ".log" added. */
void gt_spill_add(gt_spill *spill, const gt_capture *capture, const char *stem, const char *bytes,
                  size_t length);
/* Returns the file's path if there is one and it is wanted; otherwise removes it. */
const char *gt_spill_close(gt_spill *spill, gt_arena *arena, const gt_capture *capture,
                           const char *stem, bool is_wanted);
