#include "text/grid.h"

#include "base/text.h"

#include <string.h>

static size_t column_of(const gt_results *results, const gt_case *result)
{
    size_t column = 0;
    while (column + 1 < results->devices.count &&
           !gt_case_is_on(result, &results->devices.items[column]))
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

gt_rows gt_grid_rows(gt_arena *arena, const gt_results *results, size_t most)
{
    bool any_bad;
    size_t start = 0, targets = 0, others = 0, size = results->devices.count * sizeof(gt_cell);
    if (results->cases.count && gt_case_is_check(results->cases.items[0]))
        start = target_end(results, 0, &any_bad);
    for (size_t i = start; i < results->cases.count; i = target_end(results, i, &any_bad))
        targets++;

    gt_rows all = {0};
    gt_row rest = {.cells = gt_arena_alloc(arena, size)};
    for (size_t i = start; i < results->cases.count;) {
        size_t end = target_end(results, i, &any_bad);
        bool shown = targets <= most || (any_bad && all.count < most);
        gt_row into =
            shown ? (gt_row){results->cases.items[i]->target, gt_arena_alloc(arena, size)} : rest;
        if (shown)
            GT_PUSH(arena, &all, into);
        others += !shown;
        for (; i < end; i++) {
            const gt_case *result = results->cases.items[i];
            gt_cell *c = &into.cells[column_of(results, result)];
            gt_totals_add(&c->totals, result);
            c->idle += result->status == GT_PASSED && result->launches == 0;
        }
    }
    rest.name = gt_format(arena, "(%zu %stargets)", others, all.count ? "other " : "");
    if (others)
        GT_PUSH(arena, &all, rest);
    return all;
}

const char *gt_grid_cell_text(gt_arena *arena, const gt_console *console, const gt_cell *cell,
                              gt_style *style)
{
    *style = GT_DIM;
    if (!cell->totals.all)
        return console->symbols ? "·" : ".";
    const char *text = gt_console_totals(arena, console, cell->totals, style);
    return cell->idle && *style != GT_BAD ? gt_format(arena, "%s*", text) : text;
}

const char *gt_grid_idle_note(gt_arena *arena, const gt_results *results, gt_rows rows)
{
    size_t idle = 0;
    GT_EACH(const gt_row, row, rows) {
        for (size_t i = 0; i < results->devices.count; i++) {
            const gt_cell *cell = &row->cells[i];
            if (!cell->totals.of[GT_FAILED] && !cell->totals.of[GT_ERROR])
                idle += cell->idle;
        }
    }
    return idle ? gt_format(arena, "* %zu case%s passed without launching a kernel", idle,
                            gt_text_plural(idle))
                : NULL;
}
