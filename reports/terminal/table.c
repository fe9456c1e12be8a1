#include "base/utf8.h"
#include "terminal/summary.h"
#include "text/grid.h"

enum { MAX_ROWS = 60, LONGEST_NAME = 60, GAP = 3 };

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

static const char *label_of(gt_arena *arena, const gt_device *device)
{
    return gt_column_label(arena, device->platform, device->id);
}

/* The first width is that of the names, and the last is 0, so that no line ends in spaces. */
static size_t *measure(gt_arena *arena, const gt_console *console, const gt_results *results,
                       gt_rows rows)
{
    size_t columns = results->devices.count;
    size_t *widths = gt_arena_alloc(arena, (columns + 1) * sizeof *widths);
    gt_style style;
    GT_EACH(const gt_row, row, rows) {
        if (gt_utf8_count(row->name) <= LONGEST_NAME)
            widen(&widths[0], row->name);
        for (size_t i = 0; i + 1 < columns; i++) {
            widen(&widths[i + 1], label_of(arena, &results->devices.items[i]));
            widen(&widths[i + 1], gt_grid_cell_text(arena, console, &row->cells[i], &style));
        }
    }
    widths[0] += !widths[0];
    return widths;
}

static void print_notes(gt_arena *arena, const gt_console *console, const gt_results *results,
                        gt_rows rows)
{
    const char *idle = gt_grid_idle_note(arena, results, rows);
    if (idle)
        gt_console_print(console, GT_WARN, "  %s\n", idle);
    GT_EACH(const gt_device, device, results->devices) {
        if (device->name && !device->arch)
            gt_console_print(console, GT_DIM, "  %s is %s\n", label_of(arena, device),
                             device->name);
        else if (device->name)
            gt_console_print(console, GT_DIM, "  %s is %s (sm_%d)\n", label_of(arena, device),
                             device->name, device->arch);
    }
}

void gt_table_print(const gt_console *console, const gt_results *results)
{
    gt_arena *arena = gt_arena_open();
    gt_rows rows = gt_grid_rows(arena, results, MAX_ROWS);
    size_t *widths = measure(arena, console, results, rows);
    if (rows.count) {
        fputs("\n  ", console->out);
        print_padded(console, GT_PLAIN, "", widths[0]);
        for (size_t i = 0; i < results->devices.count; i++)
            print_padded(console, GT_BOLD, label_of(arena, &results->devices.items[i]),
                         widths[i + 1]);
        fputc('\n', console->out);
    }
    GT_EACH(const gt_row, row, rows) {
        fputs("  ", console->out);
        print_padded(console, GT_PLAIN, row->name, widths[0]);
        for (size_t i = 0; i < results->devices.count; i++) {
            gt_style style;
            const char *text = gt_grid_cell_text(arena, console, &row->cells[i], &style);
            print_padded(console, style, text, widths[i + 1]);
        }
        fputc('\n', console->out);
    }
    print_notes(arena, console, results, rows);
    gt_arena_close(arena);
}
