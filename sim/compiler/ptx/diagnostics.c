#include "diagnostics.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Takes ":NUMBER" off the end of `place`. 0 if that is not there. */
static int take_number(char *place)
{
    char *colon = strrchr(place, ':');
    if (!colon || !isdigit((unsigned char)colon[1]))
        return 0;
    *colon = '\0';
    return (int)strtol(colon + 1, NULL, 10);
}

static gt_remark read_remark(gt_arena *arena, const char *line, const char *kind)
{
    char *place = gt_arena_strndup(arena, line, (size_t)(kind - line));
    int column = take_number(place), number = take_number(place);
    return (gt_remark){{number ? place : NULL, number, column}, strstr(kind + 2, ": ") + 2};
}

/* The first of them on the line: a message may quote anything. */
static const char *kind_in(const char *line)
{
    static const char *const kinds[] = {": error: ", ": fatal error: ", ": warning: ", ": note: "};
    const char *first = NULL;
    for (size_t i = 0; i < GT_COUNT(kinds); i++) {
        const char *at = strstr(line, kinds[i]);
        first = at && (!first || at < first) ? at : first;
    }
    return first;
}

static bool quotes_source(const char *line)
{
    return gt_text_starts_with(line + strspn(line, " 0123456789"), "| ");
}

gt_diagnostics gt_diagnostics_read(gt_arena *arena, const char *said)
{
    gt_diagnostics all = {0};
    gt_strings lines = gt_strings_split(arena, said, "\n");
    bool is_in_error = false;
    GT_EACH(const char *, each, lines) {
        const char *line = *each;
        if (gt_text_starts_with(line, "error: ") || gt_text_starts_with(line, "fatal error: "))
            line = gt_format(arena, "clang: %s", line);
        const char *kind = quotes_source(line) ? NULL : kind_in(line);
        if (!kind)
            continue;
        if (!gt_text_starts_with(kind, ": note")) {
            is_in_error = !gt_text_starts_with(kind, ": warning");
            if (is_in_error)
                GT_PUSH(arena, &all, (gt_diagnostic){.is_fatal = kind[2] == 'f'});
        }
        if (is_in_error)
            GT_PUSH(arena, &all.items[all.count - 1].remarks, read_remark(arena, line, kind));
    }
    return all;
}

gt_warning_places gt_diagnostics_warned(gt_arena *arena, const char *said, const char *flag)
{
    gt_warning_places places = {0};
    gt_strings lines = gt_strings_split(arena, said, "\n");
    const char *ending = gt_format(arena, "[%s]", flag);
    GT_EACH(const char *, line, lines) {
        const char *kind = gt_text_ends_with(*line, ending) ? kind_in(*line) : NULL;
        if (kind && !quotes_source(*line))
            GT_PUSH(arena, &places, read_remark(arena, *line, kind).at);
    }
    return places;
}

const char *gt_diagnostics_summary(gt_arena *arena, const char *said)
{
    gt_diagnostics errors = gt_diagnostics_read(arena, said);
    if (!errors.count)
        return gt_arena_strndup(arena, said, strcspn(said, "\n"));
    gt_remark first = errors.items->remarks.items[0];
    return first.at.file
               ? gt_format(arena, "%s:%d: %s", first.at.file, first.at.line, first.message)
               : first.message;
}
