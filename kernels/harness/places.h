/* The YAML location of each numbered piece of a suite. gputest writes them to a file beside the
 * program, a "LINE FILE" for each piece, so that moving a suite's lines needs no recompilation. */
#pragma once

#include "protocol/record_file.h"

typedef struct {
    const char *file; /* NULL if unknown */
    int line;
} gt_harness_place_info;

/* Without the file, no place is known. */
void gt_harness_places_open(const char *program);
gt_harness_place_info gt_harness_places_find(int piece);
void gt_harness_places_close(void);
