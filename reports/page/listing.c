#include "page/listing.h"

#include "json/sources.h"

#include <string.h>

gt_strings gt_listing_lines(gt_arena *arena, const gt_coverage *coverage, const char *path)
{
    gt_strings lines = {0};
    for (const char *line = gt_source_text(coverage, path); line && *line;) {
        size_t length = strcspn(line, "\n");
        bool has_return = length && line[length - 1] == '\r';
        gt_strings_add(arena, &lines, gt_arena_strndup(arena, line, length - has_return));
        line += length + (line[length] != '\0');
    }
    return lines;
}
