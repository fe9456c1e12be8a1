#include "accept/code.h"

#include "base/text.h"
#include "base/tokens.h"
#include "base/utf8.h"
#include "platform/fs.h"

#include <string.h>

enum { LONGEST_CODE = 400 };

static void end_line(gt_arena *arena, gt_buffer *line, gt_strings *lines)
{
    char *text = line->length ? gt_utf8_cleaned(arena, line->data) : NULL;
    if (text)
        text[gt_utf8_prefix(text, LONGEST_CODE)] = '\0';
    gt_strings_add(arena, lines, text);
    gt_buffer_clear(line);
}

static gt_strings split(gt_arena *arena, const char *text)
{
    gt_strings lines = {0};
    gt_buffer line = {0};
    const char *counted = text, *last_end = text;
    for (gt_tokens tokens = {.next = text}; gt_tokens_next(&tokens).kind != GT_TOKEN_END;) {
        for (; counted < tokens.last; counted++) {
            if (*counted == '\n')
                end_line(arena, &line, &lines);
        }
        if (line.length && last_end < tokens.last)
            gt_buffer_putc(&line, ' ');
        for (const char *at = tokens.last; at < tokens.next && !strchr("\r\n", *at); at++)
            gt_buffer_putc(&line, *at);
        last_end = tokens.next;
    }
    end_line(arena, &line, &lines);
    gt_buffer_close(&line);
    return lines;
}

gt_strings gt_code_lines(gt_code *code, const char *path)
{
    gt_strings *lines = gt_map_get(&code->files, path);
    if (lines)
        return *lines;
    lines = gt_arena_alloc(code->arena, sizeof *lines);
    gt_map_put(code->arena, &code->files, gt_arena_strdup(code->arena, path), lines);
    const char *text = gt_fs_is_file(path) ? gt_fs_read_text(code->arena, path) : NULL;
    if (text)
        *lines = split(code->arena, text);
    return *lines;
}

const char *gt_code_at(gt_code *code, const char *path, int line)
{
    gt_strings lines = path ? gt_code_lines(code, path) : (gt_strings){0};
    return line > 0 && (uint32_t)line <= lines.count ? lines.items[line - 1] : NULL;
}
