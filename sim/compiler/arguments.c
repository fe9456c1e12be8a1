#include "arguments.h"

#include "base/text.h"
#include "platform/fs.h"

#include <string.h>

enum { DEEPEST_FILE = 16 };

gt_strings gt_arguments_split(gt_arena *arena, const char *text, const char *separators)
{
    gt_strings words = {0};
    gt_buffer word = {0};
    char quote = 0;
    for (const char *at = text;; at++) {
        if (!*at || (!quote && strchr(separators, *at))) {
            if (word.length)
                gt_strings_add(arena, &words, gt_buffer_finish(&word, arena));
            if (!*at)
                return words;
        } else if (*at == '\\' && at[1] && quote != '\'') {
            gt_buffer_putc(&word, *++at);
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = quote ? 0 : *at;
        } else {
            gt_buffer_putc(&word, *at);
        }
    }
}

static bool expand(gt_arena *arena, gt_strings arguments, gt_strings *out, int depth, gt_error *err)
{
    for (uint32_t i = 0; i < arguments.count; i++) {
        const char *word = arguments.items[i], *path = NULL;
        if ((gt_text_equal(word, "--options-file") || gt_text_equal(word, "-optf")) &&
            i + 1 < arguments.count)
            path = arguments.items[++i];
        else if (gt_text_starts_with(word, "--options-file=") ||
                 gt_text_starts_with(word, "-optf="))
            path = strchr(word, '=') + 1;
        else if (word[0] == '@' && gt_fs_is_file(word + 1))
            path = word + 1;
        if (!path) {
            gt_strings_add(arena, out, word);
            continue;
        }
        const char *text = gt_fs_read_text(arena, path);
        if (!text)
            return gt_fs_fail(err, "read the options file", path);
        if (depth == DEEPEST_FILE)
            return GT_FAIL(err, GT_NOWHERE, "the options file '%s' includes itself", path);
        if (!expand(arena, gt_arguments_split(arena, text, " \t\r\n"), out, depth + 1, err))
            return false;
    }
    return true;
}

bool gt_arguments_expand(gt_arena *arena, gt_strings arguments, gt_strings *out, gt_error *err)
{
    return expand(arena, arguments, out, 0, err);
}
