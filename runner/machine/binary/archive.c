/* Static libraries, .a and .lib, with the long names of GNU, BSD and Microsoft. */
#include "base/path.h"
#include "base/text.h"
#include "binary/formats.h"
#include "platform/fs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define THIN "!<thin>\n"
enum {
    MAGIC_SIZE = 8,
    NAME_SIZE = 16,
    SIZE_AT = 48,
    SIZE_SIZE = 10,
    END_AT = 58,
    HEADER_SIZE = 60
};

static bool is_archive(gt_span file)
{
    return gt_span_starts_with(file, "!<arch>\n") || gt_span_starts_with(file, THIN);
}

/* A BSD name stands at the start of `*body`, which is moved past it. */
static const char *name_of(gt_arena *arena, const char *field, gt_span long_names, gt_span *body)
{
    gt_span stored;
    if (gt_text_starts_with(field, "#1/") &&
        gt_span_part(*body, 0, strtoull(field + 3, NULL, 10), &stored)) {
        *body = (gt_span){body->bytes + stored.size, body->size - stored.size};
        return gt_span_text(arena, stored, 0, "");
    }
    const char *name = *field == '/'
                           ? gt_span_text(arena, long_names, strtoull(field + 1, NULL, 10), "\n")
                           : field;
    return gt_arena_strndup(arena, name, strlen(name) - gt_text_ends_with(name, "/"));
}

/* A library may hold anything, such as symbol tables and import stubs. */
static bool read_member(gt_reading *reading, const char *name, gt_span body)
{
    const gt_format_reader *format = is_archive(body) ? NULL : gt_object_format_of(body);
    gt_reading member = {reading->arena, reading->binary, name};
    return !format || format->read(&member, body);
}

/* A thin archive only names its members. */
static bool read_named_member(gt_reading *reading, const char *name)
{
    gt_arena *arena = reading->arena;
    const char *path = gt_path_join(arena, gt_path_dir(arena, reading->binary->path), name);
    gt_mapping mapping;
    if (!gt_fs_map(path, &mapping))
        return gt_reading_fail(reading, "is a thin archive whose member %s cannot be read", name);
    bool ok = read_member(reading, name, (gt_span){mapping.bytes, mapping.size});
    gt_fs_unmap(mapping);
    return ok;
}

static bool read_archive(gt_reading *reading, gt_span file)
{
    gt_arena *arena = reading->arena;
    bool is_thin = gt_span_starts_with(file, THIN), ok = true;
    gt_span long_names = {0}, header, body;
    for (uint64_t at = MAGIC_SIZE; ok && at < file.size;) {
        if (!gt_span_part(file, at, HEADER_SIZE, &header))
            return gt_reading_cut(reading, "a member's header");
        if (memcmp(header.bytes + END_AT, "`\n", 2) != 0)
            return gt_reading_fail(reading, "is damaged: a member's header is not valid");
        const char *field =
            gt_text_trim(arena, gt_span_text(arena, (gt_span){header.bytes, NAME_SIZE}, 0, ""));
        bool is_table = *field == '/' && !isdigit((unsigned char)field[1]);
        const char *size = gt_span_text(arena, (gt_span){header.bytes + SIZE_AT, SIZE_SIZE}, 0, "");
        if (!gt_span_part(file, at + HEADER_SIZE,
                          is_thin && !is_table ? 0 : strtoull(size, NULL, 10), &body))
            return gt_reading_cut(reading, "one of its members");
        at += HEADER_SIZE + body.size + body.size % 2;

        if (strcmp(field, "//") == 0)
            long_names = body;
        if (is_table)
            continue;
        const char *name = name_of(arena, field, long_names, &body);
        ok = is_thin ? read_named_member(reading, name) : read_member(reading, name, body);
    }
    return ok;
}

const gt_format_reader gt_archive_format = {is_archive, read_archive};
