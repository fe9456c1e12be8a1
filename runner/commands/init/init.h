/* Writes a first gputest.yaml from what the working directory holds. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *yaml; /* NULL if nothing was found to test */
    gt_strings found; /* a line about each target */
} gt_init;

/* It reads files, but runs and writes nothing. */
gt_init gt_init_draft(gt_arena *arena);
