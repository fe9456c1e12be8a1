#include "base/path.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"

#include <ctype.h>
#include <string.h>

bool gt_path_is_absolute(const char *path)
{
    return path[0] == '/';
}

const char *gt_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *gt_path_extension(const char *path)
{
    const char *name = gt_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool gt_path_is_header(const char *path)
{
    static const char *const endings[] = {".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc"};
    bool found = false;
    for (size_t i = 0; i < GT_COUNT(endings); i++)
        found |= strcmp(gt_path_extension(path), endings[i]) == 0;
    return found;
}

char *gt_path_stem(gt_arena *arena, const char *path)
{
    const char *name = gt_path_name(path);
    return gt_arena_strndup(arena, name, (size_t)(gt_path_extension(path) - name));
}

char *gt_path_dir(gt_arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return gt_arena_strdup(arena, ".");
    return gt_arena_strndup(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

static void add_parts(gt_arena *arena, gt_strings *parts, const char *path, bool absolute)
{
    gt_strings more = gt_strings_split(arena, path, "/");
    GT_EACH(const char *, part, more) {
        bool up = strcmp(*part, "..") == 0;
        if (up && parts->count && strcmp(parts->items[parts->count - 1], "..") != 0)
            parts->count--;
        else if (strcmp(*part, ".") != 0 && !(up && absolute))
            gt_strings_add(arena, parts, *part);
    }
}

static char *from_parts(gt_arena *arena, gt_strings parts, bool absolute)
{
    gt_buffer path = {0};
    for (uint32_t i = 0; i < parts.count; i++)
        gt_buffer_printf(&path, "%s%s", i || absolute ? "/" : "", parts.items[i]);
    if (!parts.count)
        gt_buffer_puts(&path, absolute ? "/" : ".");
    return gt_buffer_finish(&path, arena);
}

char *gt_path_join(gt_arena *arena, const char *base, const char *path)
{
    gt_arena *scratch = gt_arena_open();
    gt_strings parts = {0};
    bool absolute = gt_path_is_absolute(path) || gt_path_is_absolute(base);
    if (!gt_path_is_absolute(path))
        add_parts(scratch, &parts, base, absolute);
    add_parts(scratch, &parts, path, absolute);
    char *joined = from_parts(arena, parts, absolute);
    gt_arena_close(scratch);
    return joined;
}

const char *gt_path_inside(const char *dir, const char *path)
{
    size_t length = strcmp(dir, "/") == 0 ? 0 : strlen(dir);
    return strncmp(dir, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

char *gt_path_relative(gt_arena *arena, const char *dir, const char *path)
{
    gt_arena *scratch = gt_arena_open();
    gt_strings from = {0}, to = {0}, way = {0};
    add_parts(scratch, &from, dir, true);
    add_parts(scratch, &to, path, true);
    uint32_t shared = 0;
    while (shared < from.count && shared < to.count &&
           strcmp(from.items[shared], to.items[shared]) == 0)
        shared++;
    for (uint32_t i = shared; i < from.count; i++)
        gt_strings_add(scratch, &way, "..");
    for (uint32_t i = shared; i < to.count; i++)
        gt_strings_add(scratch, &way, to.items[i]);
    char *relative = from_parts(arena, way, false);
    gt_arena_close(scratch);
    return relative;
}

char *gt_path_safe_name(gt_arena *arena, const char *text)
{
    enum { LONGEST = 80 };
    gt_buffer name = {0};
    for (const char *c = text; *c && name.length < LONGEST; c++) {
        bool plain = isalnum((unsigned char)*c) || (c != text && strchr(".-", *c));
        gt_buffer_putc(&name, plain ? *c : '_');
    }
    if (!*text || strcmp(gt_buffer_text(&name), text) != 0)
        gt_buffer_printf(&name, "-%08x", (unsigned)gt_hash(0, text));
    return gt_buffer_finish(&name, arena);
}
