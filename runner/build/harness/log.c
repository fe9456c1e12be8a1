#include "build/harness/log.h"

#include "base/map.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define HARNESS_HEADER "/harness/gputest_"

/* Moves past the ":1:20" (gcc, clang) or "(1)" (nvcc) that follows a file name. */
static const char *skip_position(const char *text)
{
    size_t digits = *text ? strspn(text + 1, "0123456789") : 0;
    if (*text == '(' && text[1 + digits] == ')')
        return text + digits + 2;
    while (*text == ':' && text[1] >= '0' && text[1] <= '9')
        text += 1 + strspn(text + 1, "0123456789");
    return text;
}

/* What follows the place, if the line is an error in one of the harness's headers; else NULL. */
static const char *error_in_harness(const char *line)
{
    const char *header = strstr(line, HARNESS_HEADER);
    const char *ending = header && *line != ' ' ? strstr(header, ".cuh") : NULL;
    const char *rest = ending ? skip_position(ending + strlen(".cuh")) : NULL;
    return rest && gt_text_starts_with(rest, ": error") ? rest : NULL;
}

/* gcc says what led to an error before it, and clang and nvcc say so after it. */
static const char *cause_of(gt_strings lines, uint32_t error)
{
    for (uint32_t i = error; i-- > 0 && !strstr(lines.items[i], " error");) {
        if (strstr(lines.items[i], GT_HARNESS_PLACEHOLDER) &&
            strstr(lines.items[i], "required from"))
            return strstr(lines.items[i], GT_HARNESS_PLACEHOLDER);
    }
    for (uint32_t i = error + 1; i < lines.count; i++) {
        if (strstr(lines.items[i], GT_HARNESS_PLACEHOLDER))
            return strstr(lines.items[i], GT_HARNESS_PLACEHOLDER);
    }
    return NULL;
}

static const char *translated(gt_arena *arena, gt_harness_pieces pieces, const char *line)
{
    gt_buffer out = {0};
    for (const char *found; (found = strstr(line, GT_HARNESS_PLACEHOLDER));) {
        char *end;
        unsigned long number = strtoul(found + strlen(GT_HARNESS_PLACEHOLDER), &end, 10);
        bool known = *end == '>' && number < pieces.count;
        gt_buffer_add(&out, line, (size_t)((known ? found : end) - line));
        if (known) {
            gt_location at = pieces.items[number];
            gt_buffer_printf(&out, "%s:%d:%d", at.file, at.line, at.column);
        }
        line = known ? skip_position(end + 1) : end;
    }
    gt_buffer_puts(&out, line);
    return gt_buffer_finish(&out, arena);
}

/* Lines about the generated code and the harness, which the user did not write. */
static bool is_scaffolding(const char *line)
{
    const char *first = line + strspn(line, " ");
    if (gt_text_starts_with(line, "In file included from ") || gt_text_starts_with(first, "from "))
        return strstr(line, "/generated/") || strstr(line, HARNESS_HEADER);
    if (gt_text_starts_with(line, GT_HARNESS_PLACEHOLDER))
        return strstr(line, ": In ") || strstr(line, ": At global scope") ||
               strstr(line, "   required from");
    return *line != ' ' && strstr(line, HARNESS_HEADER) && !strstr(line, "error");
}

const char *gt_harness_translate(gt_arena *arena, gt_harness_pieces pieces, const char *log)
{
    if (!pieces.count)
        return log;
    gt_buffer out = {0};
    gt_map said = {0};
    bool is_dropped = false;
    gt_strings lines = gt_strings_split(arena, log, "\n");
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *rest = error_in_harness(line);
        const char *piece = rest ? cause_of(lines, i) : NULL;
        if (piece)
            line = gt_format(arena, "%.*s%s", (int)strcspn(piece, ">") + 1, piece, rest);
        /* An indented line quotes or explains the one before it. A piece is compiled more than
         * once, but its error is shown once. */
        const char *text = translated(arena, pieces, line);
        if (*line != ' ')
            is_dropped = is_scaffolding(line) || gt_map_get(&said, text);
        gt_map_put(arena, &said, text, text);
        if (!is_dropped && !is_scaffolding(line))
            gt_buffer_printf(&out, "%s\n", text);
    }
    return gt_buffer_finish(&out, arena);
}
