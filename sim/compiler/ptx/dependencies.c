#include "dependencies.h"

#include "base/map.h"
#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

/* The words of the first rule, with their escapes. `*end` is where it ends. */
static gt_strings words_of(gt_arena *arena, const char *at, const char **end)
{
    gt_strings words = {0};
    while (*at && *at != '\n') {
        const char *start = at;
        while (*at && !strchr(" \n", *at) && !gt_text_starts_with(at, "\\\n"))
            at += at[0] == '\\' && at[1] ? 2 : 1;
        if (at > start)
            gt_strings_add(arena, &words, gt_arena_strndup(arena, start, (size_t)(at - start)));
        else
            at += *at == '\\' ? 2 : 1;
    }
    *end = at;
    return words;
}

bool gt_dependencies_merge(gt_arena *arena, const char *path, const char *other_path,
                           bool phony_targets, gt_error *err)
{
    const char *text = gt_fs_is_file(path) ? gt_fs_read_text(arena, path) : NULL;
    const char *other = gt_fs_read_text(arena, other_path), *end;
    if (!text || !other)
        return true;
    gt_strings candidates = words_of(arena, other, &end), known = words_of(arena, text, &end);
    gt_map seen = {0};
    gt_buffer rule = {0}, phonies = {0};
    GT_EACH(const char *, word, known)
        gt_map_put(arena, &seen, *word, *word);
    gt_buffer_add(&rule, text, (size_t)(end - text));
    GT_EACH(const char *, word, candidates) {
        if (!gt_map_get(&seen, *word)) {
            gt_buffer_printf(&rule, " \\\n  %s", *word);
            gt_buffer_printf(&phonies, "%s:\n", *word);
        }
    }
    gt_buffer_printf(&rule, "%s%s", end, phony_targets ? gt_buffer_text(&phonies) : "");
    gt_buffer_close(&phonies);
    return gt_fs_update(path, gt_buffer_finish(&rule, arena), err);
}
