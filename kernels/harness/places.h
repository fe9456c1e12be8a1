/* Where in the YAML each numbered piece of a suite stands. gputest writes that beside the program,
 * so that moving a suite's lines compiles nothing: "LINE FILE" for each piece in turn. */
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
