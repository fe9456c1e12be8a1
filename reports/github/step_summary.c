#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"
#include "github/github.h"
#include "terminal/summary.h"
#include "text/grid.h"

#include <ctype.h>
#include <string.h>

enum { MAX_ROWS = 100, LONGEST_NAME = 120, LONGEST_VERDICT = 500 };

/* Whether the character could mean something to Markdown, to HTML or to GitHub's own links. */
static bool is_markup(const char *text, const char *at)
{
    bool follows_word = at > text && isalnum((unsigned char)at[-1]);
    if (*at == '_')
        return !follows_word || !isalnum((unsigned char)at[1]);
    if (*at == '.')
        return at - text >= 3 && strncmp(at - 3, "www", 3) == 0;
    return strchr("&<>|`*[]\\~#!@$", *at) || (*at == ':' && at[1] == '/');
}

/* Character references are text in every part of a Markdown document but its code spans. */
static void add_escaped(gt_buffer *out, const char *text, size_t length)
{
    for (const char *at = text; at < text + length; at++) {
        const char *name = *at == '<' ? "&lt;" : *at == '>' ? "&gt;" : *at == '&' ? "&amp;" : NULL;
        if (name)
            gt_buffer_puts(out, name);
        else if (is_markup(text, at))
            gt_buffer_printf(out, "&#%d;", *at);
        else
            gt_buffer_putc(out, *at);
    }
}

static const char *one_line(gt_arena *arena, const char *text, size_t longest)
{
    text = gt_text_replace(arena, gt_utf8_cleaned(arena, text), "\n", " ");
    size_t length = gt_utf8_prefix(text, longest);
    gt_buffer out = {0};
    add_escaped(&out, text, length);
    gt_buffer_puts(&out, text[length] ? "..." : "");
    return gt_buffer_finish(&out, arena);
}

/* Inside <code>, GitHub makes no emoji and no links to issues or commits. */
static const char *name_text(gt_arena *arena, const char *name)
{
    return gt_format(arena, "<code>%s</code>", one_line(arena, name, LONGEST_NAME));
}

static const char *column_text(gt_arena *arena, const gt_device *device)
{
    return name_text(arena, gt_column_label(arena, device->platform, device->id));
}

static void add_cell(gt_arena *arena, gt_buffer *out, const gt_cell *cell)
{
    gt_style style;
    const char *text = gt_grid_cell_text(arena, &(gt_console){0}, cell, &style);
    const char *sign = style == GT_BAD              ? "❌"
                       : style == GT_GOOD           ? "✅"
                       : cell->totals.of[GT_PASSED] ? "⚠️"
                                                    : "⏭️";
    if (cell->totals.all)
        gt_buffer_printf(out, " %s %s", sign, one_line(arena, text, LONGEST_NAME));
    gt_buffer_puts(out, " |");
}

static void add_notes(gt_arena *arena, gt_buffer *out, const gt_results *results, gt_rows rows)
{
    const char *idle = gt_grid_idle_note(arena, results, rows);
    if (idle)
        gt_buffer_printf(out, "%s.\n\n", one_line(arena, idle, LONGEST_NAME));
    GT_EACH(const gt_device, device, results->devices) {
        if (device->name)
            gt_buffer_printf(out, "%s is %s (sm_%d).\n\n", column_text(arena, device),
                             name_text(arena, device->name), device->arch);
    }
}

static const char *table_text(gt_arena *arena, const gt_results *results)
{
    gt_rows rows = gt_grid_rows(arena, results, MAX_ROWS);
    if (!rows.count)
        return "";
    gt_buffer out = {0};
    gt_buffer_puts(&out, "| target |");
    GT_EACH(const gt_device, device, results->devices)
        gt_buffer_printf(&out, " %s |", column_text(arena, device));
    gt_buffer_puts(&out, "\n|---|");
    for (uint32_t i = 0; i < results->devices.count; i++)
        gt_buffer_puts(&out, "---|");
    GT_EACH(const gt_row, row, rows) {
        gt_buffer_printf(&out, "\n| %s |", name_text(arena, row->name));
        for (uint32_t i = 0; i < results->devices.count; i++)
            add_cell(arena, &out, &row->cells[i]);
    }
    gt_buffer_puts(&out, "\n\n");
    add_notes(arena, &out, results, rows);
    return gt_buffer_finish(&out, arena);
}

/* A part of what the terminal shows. */
static const char *printed_text(gt_arena *arena, const gt_results *results,
                                void (*print)(const gt_console *, const gt_results *))
{
    gt_console console = {.out = tmpfile()};
    if (!console.out)
        return "The details are in the log.";
    print(&console, results);
    rewind(console.out);
    gt_buffer text = {0};
    char bytes[4096];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, console.out)) > 0;)
        gt_buffer_add(&text, bytes, length);
    fclose(console.out);
    return gt_text_trim(arena, gt_buffer_finish(&text, arena));
}

/* Whole lines, while the document stays within `room`. */
static void add_details(gt_buffer *out, const char *text, size_t room)
{
    static const char start[] = "<pre>\n", cut[] = "... the rest is in the log\n",
                      end[] = "</pre>\n\n";
    if (!*text || out->length + sizeof start + sizeof cut + sizeof end > room)
        return;
    gt_buffer_puts(out, start);
    gt_buffer line = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        gt_buffer_clear(&line);
        add_escaped(&line, text, length);
        gt_buffer_putc(&line, '\n');
        if (out->length + line.length + sizeof cut + sizeof end > room)
            break;
        gt_buffer_puts(out, line.data);
        text += length + (text[length] != '\0');
    }
    gt_buffer_close(&line);
    gt_buffer_printf(out, "%s%s", *text ? cut : "", end);
}

const char *gt_github_summary(gt_arena *arena, const gt_results *results, gt_verdict verdict,
                              size_t room)
{
    gt_buffer out = {0};
    gt_buffer_printf(
        &out, "\n### %s gputest: %s\n\n%s, in %s.\n\n", verdict.code == GT_EXIT_OK ? "✅" : "❌",
        one_line(arena, gt_summary_verdict(arena, results, verdict), LONGEST_VERDICT),
        gt_summary_totals(arena, results), gt_format_duration(arena, results->seconds));
    if (results->baseline.dir)
        add_details(&out, printed_text(arena, results, gt_comparison_print), room);
    const char *table = table_text(arena, results);
    if (out.length + strlen(table) <= room)
        gt_buffer_puts(&out, table);
    add_details(&out, printed_text(arena, results, gt_summary_print_details), room);
    if (out.length > room)
        gt_buffer_clear(&out);
    return gt_buffer_finish(&out, arena);
}
