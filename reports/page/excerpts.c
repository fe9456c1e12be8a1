#include "page/excerpts.h"

#include "base/text.h"
#include "base/utf8.h"
#include "page/listing.h"
#include "page/writers.h"
#include "text/markup.h"

#include <string.h>

enum { CONTEXT_LINES = 3, LONGEST_LINE = 240, MAX_PLACES = 1000 };

static gt_strings lines_of(gt_excerpts *all, const char *file)
{
    gt_strings *lines = gt_map_get(&all->lines_by_file, file);
    if (!lines) {
        lines = gt_arena_alloc(all->arena, sizeof *lines);
        *lines = gt_listing_lines(all->arena, all->coverage, file);
        gt_map_put(all->arena, &all->lines_by_file, file, lines);
    }
    return *lines;
}

static gt_excerpt *add_excerpt(gt_excerpts *all, const gt_cause *cause, gt_strings lines)
{
    gt_arena *arena = all->arena;
    gt_excerpt *excerpt = gt_arena_alloc(arena, sizeof *excerpt);
    int first = cause->line > CONTEXT_LINES ? cause->line - CONTEXT_LINES : 1;
    *excerpt = (gt_excerpt){all->found.count, cause->file, cause->line, .first_line = first};
    for (int line = first; line <= cause->line + CONTEXT_LINES && line <= (int)lines.count;
         line++) {
        const char *text = lines.items[line - 1];
        size_t shown = gt_utf8_prefix(text, LONGEST_LINE);
        gt_strings_add(arena, &excerpt->lines,
                       gt_format(arena, "%.*s%s", (int)shown, text, text[shown] ? "..." : ""));
    }
    const gt_file_counts *counts = gt_map_get(&all->coverage->merged.by_path, cause->file);
    if (counts)
        excerpt->coverage_page =
            gt_format(arena, "coverage/%s", gt_coverage_page_name(arena, counts));
    GT_PUSH(arena, &all->found, excerpt);
    return excerpt;
}

const gt_excerpt *gt_excerpts_find(gt_excerpts *all, const gt_cause *cause)
{
    if (!cause->file || cause->line <= 0)
        return NULL;
    const char *place = gt_format(all->arena, "%s:%d", cause->file, cause->line);
    gt_excerpt *excerpt = gt_map_get(&all->by_place, place);
    if (excerpt || all->found.count == MAX_PLACES)
        return excerpt;
    gt_strings lines = lines_of(all, cause->file);
    if ((uint32_t)cause->line > lines.count)
        return NULL;
    excerpt = add_excerpt(all, cause, lines);
    gt_map_put(all->arena, &all->by_place, place, excerpt);
    return excerpt;
}

void gt_excerpt_write(FILE *out, const gt_excerpt *excerpt)
{
    gt_markup_print(out, "<figure class=\"excerpt\"><figcaption><code>%s:%d</code>", excerpt->file,
                    excerpt->line);
    if (excerpt->coverage_page)
        gt_markup_print(out, " <a href=\"%s#L%d\">Whole file, with coverage</a>",
                        excerpt->coverage_page, excerpt->line);
    fputs("</figcaption><pre>", out);
    int line = excerpt->first_line;
    GT_EACH(const char *const, text, excerpt->lines) {
        const char *tag = line == excerpt->line ? "mark" : "span";
        gt_markup_print(out, "<%s data-line=\"%d\">%s\n</%s>", tag, line++, *text, tag);
    }
    fputs("</pre></figure>\n", out);
}

gt_message gt_message_beside(gt_arena *arena, const gt_cause *cause, const gt_excerpt *shown)
{
    const char *text = cause->message ? cause->message : "";
    text += strspn(text, "\n");
    size_t length = strcspn(text, "\n");
    const char *rest = text + length + strspn(text + length, "\n");
    if (shown &&
        gt_text_starts_with(rest + strspn(rest, " "), gt_format(arena, "%d | ", shown->line))) {
        rest += strcspn(rest, "\n");
        rest += strspn(rest, "\n");
    }
    return (gt_message){gt_arena_strndup(arena, text, length), *rest ? rest : NULL};
}
