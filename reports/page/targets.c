/* The table of targets that a reader without scripts gets. The script puts its own in its place. */
#include "page/page.h"
#include "text/grid.h"
#include "text/markup.h"

enum { MAX_ROWS = 200 };

static void write_cell(const gt_page *page, const gt_cell *cell)
{
    fputs("<td>", page->out);
    if (!cell->totals.all)
        return;
    gt_style style;
    const char *text = gt_console_totals(page->arena, &(gt_console){0}, cell->totals, &style);
    gt_markup_print(page->out, "<span class=\"sign %s\">%s</span>",
                    style == GT_BAD              ? "failed"
                    : cell->totals.of[GT_PASSED] ? "passed"
                                                 : "skipped",
                    text);
    if (cell->idle)
        gt_markup_print(page->out, " <small>%zu without a launch</small>", cell->idle);
}

void gt_page_write_targets(gt_page *page)
{
    const gt_results *results = page->results;
    gt_rows rows = gt_grid_rows(page->arena, results, MAX_ROWS);
    fputs("<section id=\"cases\"><h2>Cases</h2>\n<div id=\"targets\"><div class=\"card scroll\">"
          "<table>\n<thead><tr><th scope=\"col\">Target",
          page->out);
    for (uint32_t i = 0; i < results->devices.count; i++)
        gt_markup_print(page->out, "<th scope=\"col\">%s <small>%s</small>",
                        page->columns.items[i].label,
                        gt_page_describe_device(page->arena, &results->devices.items[i]));
    fputs("\n<tbody>\n", page->out);
    GT_EACH(const gt_row, row, rows) {
        gt_markup_print(page->out, "<tr><th scope=\"row\">%s", row->name);
        for (uint32_t i = 0; i < results->devices.count; i++)
            write_cell(page, &row->cells[i]);
        fputc('\n', page->out);
    }
    fputs("</table></div>\n<p class=\"aside\">Single cases, search and heat maps need JavaScript."
          "</p></div>\n</section>\n",
          page->out);
}
