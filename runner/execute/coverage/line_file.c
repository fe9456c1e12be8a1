#include "coverage/line_file.h"

#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

/* A NUL follows `end`. */
static bool parse(gt_arena *arena, const char *at, const char *end, gt_counted_places *places)
{
    for (; at < end && *at; at += strlen(at) + 1) {
        char *colon;
        long line = strtol(at, &colon, 10);
        if (*colon != ':' || line < 1 || line > GT_LAST_LINE)
            return false;
        GT_PUSH(arena, places,
                (gt_counted_place){gt_arena_strdup(arena, colon + 1), .line = (uint32_t)line});
    }
    if (end - at < (ptrdiff_t)(places->count * sizeof(int64_t)))
        return false;
    at = end - places->count * sizeof(int64_t);
    GT_EACH(gt_counted_place, place, *places) {
        memcpy(&place->hits, at, sizeof place->hits);
        at += sizeof place->hits;
        if (place->hits < 0)
            return false;
    }
    return true;
}

bool gt_line_file_read(gt_arena *arena, const char *path, gt_counted_places *places, gt_error *err)
{
    gt_buffer bytes = {0};
    bool ok = gt_fs_read(path, INT32_MAX, &bytes, err);
    const char *start = gt_buffer_text(&bytes);
    ok = ok && (parse(arena, start, start + bytes.length, places) ||
                GT_FAIL(err, GT_NOWHERE, "the line counts in %s are damaged", path));
    gt_buffer_close(&bytes);
    return ok;
}
