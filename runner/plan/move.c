#include "plan/move.h"

#include "base/path.h"

#include <string.h>

#define SEPARATORS " \t\n\"'=:;,"

/* Not in the middle of another path, though it may follow an option such as -I. */
static bool starts_path(const char *text, const char *at)
{
    while (at > text && at[-1] != '/' && !strchr(SEPARATORS, at[-1]))
        at--;
    return at == text || at[-1] != '/';
}

const char *gt_move_text(gt_arena *arena, gt_move move, const char *text)
{
    if (!text || !move.from || !strstr(text, move.from))
        return text;
    gt_buffer moved = {0};
    size_t length = strlen(move.from);
    for (const char *at = text; *at;) {
        if (strncmp(at, move.from, length) == 0 && strchr("/" SEPARATORS, at[length]) &&
            starts_path(text, at)) {
            gt_buffer_puts(&moved, move.to);
            at += length;
        } else {
            gt_buffer_putc(&moved, *at++);
        }
    }
    return gt_buffer_finish(&moved, arena);
}

const char *gt_move_undo(gt_arena *arena, gt_move move, const char *path)
{
    const char *rest = move.from ? gt_path_inside(move.to, path) : NULL;
    return rest ? gt_path_join(arena, move.from, rest) : path;
}

static void move_place(gt_arena *arena, gt_move move, const char *root, gt_cause *cause)
{
    const char *rest = cause->file ? gt_path_inside(move.from, cause->file) : NULL;
    if (!rest)
        return;
    const char *path = gt_path_join(arena, move.to, rest), *inside = gt_path_inside(root, path);
    cause->file = inside ? inside : path;
}

void gt_move_places(gt_arena *arena, gt_move move, const char *root, gt_cases cases)
{
    for (uint32_t i = 0; move.from && i < cases.count; i++) {
        GT_EACH(gt_fact, fact, cases.items[i]->facts)
            move_place(arena, move, root, &fact->cause);
        gt_case_record_all(arena, cases.items[i], (gt_facts){0});
    }
}

void gt_move_bytes(gt_move move, const char *relative, gt_buffer *bytes)
{
    size_t length = strlen(move.from), lead = strlen(relative);
    for (size_t at = 0; lead <= length && at + length < bytes->length; at++) {
        char *path = bytes->data + at;
        if (path[length] != '/' || memcmp(path, move.from, length) != 0)
            continue;
        for (size_t i = 0; i < length; i++)
            path[i] = i < lead ? relative[i] : '/';
        /* The rest of this path may hold the same folders again. */
        while (at + 1 < bytes->length && bytes->data[at + 1])
            at++;
    }
}
