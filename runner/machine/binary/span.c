#include "base/bytes.h"
#include "base/utf8.h"
#include "binary/formats.h"

#include <string.h>

enum { LONGEST_TEXT = 1024 };

bool gt_span_starts_with(gt_span span, const char *text)
{
    return span.size >= strlen(text) && memcmp(span.bytes, text, strlen(text)) == 0;
}

gt_span gt_span_after(gt_span span, const char *text)
{
    const uint8_t *found = gt_bytes_find(span.bytes, span.size, text);
    if (!found)
        return (gt_span){0};
    found += strlen(text);
    return (gt_span){found, span.size - (uint64_t)(found - span.bytes)};
}

const char *gt_span_text(gt_arena *arena, gt_span span, uint64_t offset, const char *stops)
{
    if (offset >= span.size)
        return "";
    const char *text = (const char *)span.bytes + offset;
    size_t length = 0;
    while (length < LONGEST_TEXT && offset + length < span.size && !strchr(stops, text[length]))
        length++;
    return gt_arena_strndup(arena, text, length);
}

bool gt_reading_fail(gt_reading *reading, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *problem = gt_vformat(reading->arena, format, args);
    va_end(args);
    if (reading->member)
        problem = gt_format(reading->arena, "has a member, %s, that %s",
                            gt_utf8_cleaned(reading->arena, reading->member), problem);
    reading->binary->state = GT_BINARY_BROKEN;
    reading->binary->problem = problem;
    return false;
}

bool gt_reading_cut(gt_reading *reading, const char *what)
{
    return gt_reading_fail(reading, "is truncated or damaged: it ends before the end of %s", what);
}
