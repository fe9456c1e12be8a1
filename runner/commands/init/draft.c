#include "init/draft.h"

#include "base/path.h"
#include "base/text.h"
#include "base/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 100 };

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

const char *gt_draft_script(gt_arena *arena, gt_strings words)
{
    gt_buffer command = {0};
    GT_EACH(const char *, word, words) {
        gt_buffer_puts(&command, command.length ? " " : "");
        gt_text_quote_shell(&command, *word);
    }
    return gt_buffer_finish(&command, arena);
}

const char *gt_draft_shell(gt_arena *arena, gt_strings words)
{
    return gt_draft_scalar(arena, gt_draft_script(arena, words));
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
    if (!values.count)
        return;
    const char *list = gt_draft_list(draft->arena, values);
    if (values.count == 1 || strlen(key) + strlen(list) + strlen("    : ") <= LINE_WIDTH) {
        gt_draft_line(draft, "%s: %s", key, list);
        return;
    }
    gt_draft_line(draft, "%s:", key);
    GT_EACH(const char *, value, values)
        gt_draft_line(draft, "%*s  - %s", (int)strspn(key, " "), "",
                      gt_draft_scalar(draft->arena, *value));
}

void gt_draft_comment(gt_arena *arena, gt_buffer *out, const char *lead, const char *text)
{
    /* YAML takes few characters beyond these in a comment, and ends a line at some of them. */
    char *plain = gt_arena_strdup(arena, text);
    for (char *c = plain; *c; c++) {
        if (*c < ' ' || *c > '~')
            *c = isspace((unsigned char)*c) ? ' ' : '?';
    }
    gt_strings words = gt_strings_split(arena, plain, " ");
    for (uint32_t i = 0; i < words.count;) {
        size_t start = out->length;
        gt_buffer_puts(out, lead);
        do
            gt_buffer_printf(out, " %s", words.items[i++]);
        while (i < words.count && out->length - start + strlen(words.items[i]) < LINE_WIDTH);
        gt_buffer_putc(out, '\n');
    }
}

void gt_draft_note(gt_draft *draft, const char *text)
{
    gt_draft_comment(draft->arena, &draft->targets, "    #",
                     gt_format(draft->arena, "TODO: %s", text));
    gt_strings_add(
        draft->arena, &draft->doubts,
        gt_format(draft->arena, "%s: %s", draft->names.items[draft->names.count - 1], text));
}

void gt_draft_ask_for_arguments(gt_draft *draft, gt_source_list sources)
{
    const char *quote = "";
    GT_EACH(const gt_source *, source, sources) {
        if ((*source)->usage)
            quote = gt_format(draft->arena, ", and says \"%.200s\"", (*source)->usage);
    }
    gt_draft_note(draft, gt_format(draft->arena,
                                   "The program needs arguments%s. Give them in 'args', and "
                                   "remove 'cases'.",
                                   quote));
    gt_draft_line(draft, "cases: [{match: \"*\", skip: it needs arguments}]");
}

void gt_draft_devices(gt_draft *draft, unsigned devices)
{
    if (devices == GT_DEVICE_BIT(GT_CPU))
        gt_draft_line(draft, "devices: cpu");
    else if (devices == GT_DEVICE_BIT(GT_SIM))
        gt_draft_line(draft, "devices: [sim, cuda]");
}

void gt_draft_say(const gt_draft *draft, const char *format, ...)
{
    if (gt_draft_is_interrupted(draft))
        return;
    va_list args;
    va_start(args, format);
    printf("  %s\n", gt_utf8_cleaned(draft->arena, gt_vformat(draft->arena, format, args)));
    va_end(args);
    fflush(stdout);
}

const char *gt_draft_problem(const gt_draft *draft, gt_cause problem)
{
    enum { LONGEST = 400 };
    gt_arena *arena = draft->arena;
    const char *text = problem.message;
    if (problem.file && !gt_path_is_absolute(problem.file))
        text = gt_format(arena, "%s:%d: %s", problem.file, problem.line, text);
    text = gt_text_replace(arena, text, gt_format(arena, "%s/", gt_tryout_root(draft->tryout)), "");
    text = gt_text_replace(arena, text, gt_tryout_scratch(draft->tryout), "...");
    return gt_format(arena, "The error is \"%.*s%s\".", (int)gt_utf8_prefix(text, LONGEST), text,
                     strlen(text) > LONGEST ? "..." : "");
}

gt_device_kind gt_draft_gpu_kind(const gt_draft *draft)
{
    return gt_tryout_can_build(draft->tryout, GT_SIM)    ? GT_SIM
           : gt_tryout_can_build(draft->tryout, GT_CUDA) ? GT_CUDA
                                                         : GT_CPU;
}

bool gt_draft_is_interrupted(const gt_draft *draft)
{
    return draft->supervisor && gt_supervisor_interrupted(draft->supervisor);
}
