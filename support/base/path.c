#include "base/path.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/map.h"
#include "base/path_system.h"

#include <ctype.h>
#include <string.h>

bool gt_path_is_absolute(const char *path)
{
    return gt_path_root_length(path) > 0;
}

const char *gt_path_name(const char *path)
{
    const char *name = path;
    for (const char *separator = gt_path_separators; *separator; separator++) {
        const char *last = strrchr(name, *separator);
        name = last ? last + 1 : name;
    }
    return name;
}

const char *gt_path_past_root(const char *path)
{
    return path + gt_path_root_length(path);
}

bool gt_path_has_dir(const char *path)
{
    return gt_path_name(path) != path;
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
    size_t length = (size_t)(gt_path_name(path) - path), root = gt_path_root_length(path);
    if (!length)
        return gt_arena_strdup(arena, ".");
    return gt_arena_strndup(arena, path, length > root ? length - 1 : root);
}

static void add_parts(gt_arena *arena, gt_strings *parts, const char *path, bool absolute)
{
    gt_strings more = gt_strings_split(arena, gt_path_past_root(path), gt_path_separators);
    GT_EACH(const char *, part, more) {
        bool up = strcmp(*part, "..") == 0;
        if (up && parts->count && strcmp(parts->items[parts->count - 1], "..") != 0)
            parts->count--;
        else if (strcmp(*part, ".") != 0 && !(up && absolute))
            gt_strings_add(arena, parts, *part);
    }
}

static char *from_parts(gt_arena *arena, const char *root, gt_strings parts)
{
    gt_buffer path = {0};
    gt_buffer_puts(&path, root);
    for (uint32_t i = 0; i < parts.count; i++) {
        gt_buffer_puts(&path, i ? "/" : "");
        gt_buffer_puts(&path, parts.items[i]);
    }
    if (!path.length)
        gt_buffer_putc(&path, '.');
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
    char *joined = from_parts(arena, gt_path_root(scratch, base, path), parts);
    gt_arena_close(scratch);
    return joined;
}

const char *gt_path_inside(const char *dir, const char *path)
{
    size_t length = strlen(dir);
    length -= length && dir[length - 1] == '/';
    return gt_path_starts_alike(dir, path, length) && path[length] == '/' ? path + length + 1
                                                                          : NULL;
}

bool gt_path_equal(const char *a, const char *b)
{
    return gt_path_starts_alike(a, b, strlen(a) + 1);
}

char *gt_path_relative(gt_arena *arena, const char *dir, const char *path)
{
    gt_arena *scratch = gt_arena_open();
    gt_strings from = {0}, to = {0}, way = {0};
    add_parts(scratch, &from, dir, true);
    add_parts(scratch, &to, path, true);
    uint32_t shared = 0;
    while (shared < from.count && shared < to.count &&
           gt_path_equal(from.items[shared], to.items[shared]))
        shared++;
    for (uint32_t i = shared; i < from.count; i++)
        gt_strings_add(scratch, &way, "..");
    for (uint32_t i = shared; i < to.count; i++)
        gt_strings_add(scratch, &way, to.items[i]);
    const char *root = gt_path_root(scratch, dir, path);
    char *relative = gt_path_equal(root, gt_path_root(scratch, dir, dir))
                         ? from_parts(arena, "", way)
                         : from_parts(arena, root, to);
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
    if (name.data && gt_path_is_reserved(name.data))
        name.data[0] = '_';
    if (!*text || strcmp(gt_buffer_text(&name), text) != 0)
        gt_buffer_printf(&name, "-%08x", (unsigned)gt_hash(0, text));
    return gt_buffer_finish(&name, arena);
}
