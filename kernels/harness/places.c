#include "harness/places.h"

#include "harness/contents.h"
#include "record/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gt_harness_contents lines; /* each ends with a terminator */

void gt_harness_places_open(const char *program)
{
    char path[GT_OS_LONGEST_PATH];
    snprintf(path, sizeof path, "%s" GT_PLACES_SUFFIX, program);
    lines = gt_harness_read_file(path, 0);
    for (size_t i = 0; i < lines.length; i++) {
        if (lines.bytes[i] == '\n')
            lines.bytes[i] = '\0';
    }
}

gt_harness_place_info gt_harness_places_find(int piece)
{
    for (size_t at = 0; at < lines.length; at += strlen(lines.bytes + at) + 1) {
        if (piece-- != 0)
            continue;
        char *rest;
        int line = (int)strtol(lines.bytes + at, &rest, 10);
        return (gt_harness_place_info){*rest ? rest + 1 : NULL, line};
    }
    return (gt_harness_place_info){0};
}

void gt_harness_places_close(void)
{
    free(lines.bytes);
    lines = (gt_harness_contents){0};
}
