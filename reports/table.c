#include "base/text.h"
#include "base/utf8.h"
#include "reports/summary.h"

#include <string.h>

/* A longer table shows only the targets that failed, and sums up the rest. */
enum { MOST_ROWS = 60, LONGEST_NAME = 60, GAP = 3 };

typedef struct {
    gt_totals totals;
    size_t idle; /* passes that launched no kernel */
} cell;

typedef struct {
    const char *name;
    cell *cells;
} row;
typedef GT_LIST(row) rows;

static size_t column_of(const gt_results *results, const char *device)
{
    size_t column = 0;
    while (column + 1 < results->devices.count &&
           strcmp(results->devices.items[column].id, device) != 0)
        column++;
    return column;
}

/* Returns the end of the run of cases from `first` that share a target. */
static size_t target_end(const gt_results *results, size_t first, bool *any_bad)
{
    gt_case *const *cases = results->cases.items;
    size_t end = first;
    for (*any_bad = false;
         end < results->cases.count && strcmp(cases[end]->target, cases[first]->target) == 0; end++)
        *any_bad |= gt_case_is_bad(cases[end]);
    return end;
}

static rows make_rows(gt_arena *arena, const gt_results *results)
{
    bool any_bad;
    size_t start = 0, targets = 0, others = 0, size = results->devices.count * sizeof(cell);
    if (results->cases.count && gt_case_is_check(results->cases.items[0]))
        start = target_end(results, 0, &any_bad);
    for (size_t i = start; i < results->cases.count; i = target_end(results, i, &any_bad))
        targets++;

    rows all = {0};
    row rest = {.cells = gt_arena_alloc(arena, size)};
    for (size_t i = start; i < results->cases.count;) {
        size_t end = target_end(results, i, &any_bad);
        bool shown = targets <= MOST_ROWS || (any_bad && all.count < MOST_ROWS);
        row into =
            shown ? (row){results->cases.items[i]->target, gt_arena_alloc(arena, size)} : rest;
        if (shown)
            GT_PUSH(arena, &all, into);
        others += !shown;
        for (; i < end; i++) {
            const gt_case *result = results->cases.items[i];
            cell *c = &into.cells[column_of(results, result->device)];
            gt_totals_add(&c->totals, result);
            c->idle += result->status == GT_PASSED && result->launches == 0;
        }
    }
    rest.name = gt_format(arena, "(%zu %stargets)", others, all.count ? "other " : "");
    if (others)
        GT_PUSH(arena, &all, rest);
    return all;
}

static const char *cell_text(gt_arena *arena, const gt_console *console, const cell *c,
                             gt_style *style)
{
    *style = GT_DIM;
    if (!c->totals.all)
        return console->symbols ? "·" : ".";
    const char *text = gt_console_totals(arena, console, c->totals, style);
    return c->idle && *style != GT_BAD ? gt_format(arena, "%s*", text) : text;
}

static void print_padded(const gt_console *console, gt_style style, const char *text, size_t width)
{
    size_t length = gt_utf8_count(text);
    gt_console_print(console, style, "%s", text);
    fprintf(console->out, "%*s", width ? (int)(width > length ? width - length : 0) + GAP : 0, "");
}

static void widen(size_t *width, const char *text)
{
    if (gt_utf8_count(text) > *width)
        *width = gt_utf8_count(text);
}

/* The first width is that of the names, and the last is 0, so that no line ends in spaces. */
static size_t *measure(gt_arena *arena, const gt_console *console, const gt_results *results,
                       rows all)
{
    size_t columns = results->devices.count;
    size_t *widths = gt_arena_alloc(arena, (columns + 1) * sizeof *widths);
    gt_style style;
    GT_EACH(const row, r, all) {
        if (gt_utf8_count(r->name) <= LONGEST_NAME)
            widen(&widths[0], r->name);
        for (size_t i = 0; i + 1 < columns; i++) {
            widen(&widths[i + 1], results->devices.items[i].id);
            widen(&widths[i + 1], cell_text(arena, console, &r->cells[i], &style));
        }
    }
    widths[0] += !widths[0];
    return widths;
}

static void print_notes(const gt_console *console, const gt_results *results, size_t idle)
{
    if (idle)
        gt_console_print(console, GT_WARN, "  * %zu case%s passed without launching a kernel\n",
                         idle, gt_text_plural(idle));
    GT_EACH(const gt_device, device, results->devices) {
        if (device->name)
            gt_console_print(console, GT_DIM, "  %s is %s (sm_%d)\n", device->id, device->name,
                             device->arch);
    }
}

void gt_table_print(const gt_console *console, const gt_results *results)
{
    gt_arena *arena = gt_arena_open();
    rows all = make_rows(arena, results);
    size_t *widths = measure(arena, console, results, all), idle = 0;
    if (all.count) {
        fputs("\n  ", console->out);
        print_padded(console, GT_PLAIN, "", widths[0]);
        for (size_t i = 0; i < results->devices.count; i++)
            print_padded(console, GT_BOLD, results->devices.items[i].id, widths[i + 1]);
        fputc('\n', console->out);
    }
    GT_EACH(const row, r, all) {
        fputs("  ", console->out);
        print_padded(console, GT_PLAIN, r->name, widths[0]);
        for (size_t i = 0; i < results->devices.count; i++) {
            gt_style style;
            const char *text = cell_text(arena, console, &r->cells[i], &style);
            print_padded(console, style, text, widths[i + 1]);
            idle += style == GT_BAD ? 0 : r->cells[i].idle;
        }
        fputc('\n', console->out);
    }
    print_notes(console, results, idle);
    gt_arena_close(arena);
}
