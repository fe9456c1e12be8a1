#include "init/draft.h"

#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>

static bool is_plain(const char *text)
{
    if (!*text || *text == ' ' || gt_text_ends_with(text, " ") || gt_text_starts_with(text, "- ") ||
        strcmp(text, "-") == 0 || strchr("*<>=%", *text) || gt_text_equal_nocase(text, "null"))
        return false;
    while (isalnum((unsigned char)*text) || (*text && strchr("_-+./= ()*<>$", *text)))
        text++;
    return !*text;
}

const char *gt_draft_scalar(gt_arena *arena, const char *text)
{
    if (is_plain(text))
        return text;
    gt_buffer out = {0};
    gt_buffer_putc(&out, '"');
    for (const char *at = gt_utf8_cleaned(arena, text); *at; at++) {
        /* YAML ends a line at these two as well, which would end a comment around the text. */
        if (gt_text_starts_with(at, "\u2028") || gt_text_starts_with(at, "\u2029")) {
            gt_buffer_puts(&out, gt_text_starts_with(at, "\u2028") ? "\\L" : "\\P");
            at += 2;
        } else if (iscntrl((unsigned char)*at)) {
            gt_buffer_printf(&out, "\\x%02x", (unsigned)*at);
        } else {
            gt_buffer_printf(&out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
        }
    }
    gt_buffer_putc(&out, '"');
    return gt_buffer_finish(&out, arena);
}

const char *gt_draft_list(gt_arena *arena, gt_strings values)
{
    gt_strings scalars = {0};
    GT_EACH(const char *, value, values)
        gt_strings_add(arena, &scalars, gt_draft_scalar(arena, *value));
    const char *joined = gt_strings_join(arena, scalars, ", ");
    return values.count == 1 ? joined : gt_format(arena, "[%s]", joined);
}

const char *gt_draft_shell(gt_arena *arena, gt_strings words)
{
    gt_buffer command = {0};
    GT_EACH(const char *, word, words) {
        gt_buffer_puts(&command, command.length ? " " : "");
        gt_text_quote_shell(&command, *word);
    }
    return gt_draft_scalar(arena, gt_buffer_finish(&command, arena));
}

const char *gt_draft_name(gt_draft *draft, const char *wanted)
{
    enum { LONGEST = 60 };
    gt_arena *arena = draft->arena;
    char *base = gt_arena_strndup(arena, wanted, strnlen(wanted, LONGEST));
    for (char *c = base; *c; c++) {
        if (!isalnum((unsigned char)*c) && (c == base || !strchr(".-", *c)))
            *c = '_';
    }
    /* `checks` is gputest's own, and a key that starts with x- is ignored. */
    if (!*base || strcmp(base, "checks") == 0 || gt_text_starts_with(base, "x-"))
        base = gt_format(arena, "test-%s", base);
    const char *name = base;
    for (int number = 2; gt_strings_contain(draft->names, name); number++)
        name = gt_format(arena, "%s-%d", base, number);
    gt_strings_add(arena, &draft->names, name);
    return gt_draft_scalar(arena, name);
}

void gt_draft_target(gt_draft *draft, const char *name, const char *what)
{
    const char *key = gt_draft_name(draft, name);
    gt_buffer_printf(&draft->targets, "  %s:  # %s\n", key, what);
    gt_strings_add(draft->arena, &draft->found, gt_format(draft->arena, "%s: %s", key, what));
}

void gt_draft_line(gt_draft *draft, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    gt_buffer_printf(&draft->targets, "    %s\n", gt_vformat(draft->arena, format, args));
    va_end(args);
}

void gt_draft_key(gt_draft *draft, const char *key, gt_strings values)
{
    if (values.count)
        gt_draft_line(draft, "%s: %s", key, gt_draft_list(draft->arena, values));
}
