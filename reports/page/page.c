#include "page/page.h"

#include "page/document.h"
#include "page/writers.h"
#include "text/markup.h"

static void add_column(gt_page *page, gt_device device)
{
    const char *label = gt_column_label(page->arena, device.platform, device.id);
    GT_PUSH(page->arena, &page->columns, (gt_page_column){device, .label = label});
}

/* A case on a device that the results do not list gets a column too, so none is ever hidden. */
static uint32_t find_column(gt_page *page, const gt_case *result)
{
    for (uint32_t i = 0; i < page->columns.count; i++) {
        if (gt_case_is_on(result, &page->columns.items[i].device))
            return i;
    }
    add_column(page, (gt_device){result->device, .platform = result->platform});
    return page->columns.count - 1;
}

static void sort_into_columns(gt_page *page)
{
    gt_cases cases = page->results->cases;
    GT_EACH(const gt_device, device, page->results->devices)
        add_column(page, *device);
    page->column_of = gt_arena_alloc(page->arena, cases.count * sizeof *page->column_of);
    for (uint32_t i = 0; i < cases.count; i++) {
        if (gt_case_is_check(cases.items[i]))
            continue;
        page->column_of[i] = find_column(page, cases.items[i]);
        gt_page_column *column = &page->columns.items[page->column_of[i]];
        gt_totals_add(&column->totals, cases.items[i]);
        column->idle += gt_case_is_idle(cases.items[i]);
    }
}

/* The script shows the parts that are hidden here, if it has something for them. */
static void write_body(gt_page *page)
{
    fprintf(page->out,
            "<header class=\"top\"><span class=\"brand\">gputest</span>\n"
            "<nav aria-label=\"Sections\">%s<a href=\"#causes\">Causes</a> %s"
            "<a href=\"#cases\">Cases</a> "
            "<a href=\"#sweeps\" hidden>Sweeps</a> <a href=\"#error\" hidden>Error</a> "
            "<a href=\"#coverage\">Coverage</a> <a href=\"#machine\">Machine</a></nav></header>\n"
            "<main>\n",
            page->results->baseline.dir ? "<a href=\"#changes\">Changes</a> " : "",
            page->results->acceptances.count ? "<a href=\"#accepted\">Accepted</a> " : "");
    gt_page_write_overview(page);
    gt_page_write_changes(page);
    gt_page_write_causes(page);
    gt_page_write_accepted(page);
    gt_page_write_targets(page);
    fputs("<section id=\"sweeps\" hidden><h2>Sweeps</h2></section>\n"
          "<section id=\"error\" hidden><h2>Error by device</h2></section>\n",
          page->out);
    gt_page_write_coverage(page);
    gt_page_write_machine(page);
    fputs("</main>\n<footer>The same results as <a href=\"results.json\">results.json</a> and "
          "<a href=\"junit.xml\">junit.xml</a>.</footer>\n",
          page->out);
}

void gt_write_index(FILE *out, const void *context)
{
    const gt_judged_results *judged = context;
    gt_arena *arena = gt_arena_open();
    gt_page page = {out, arena, judged->results, judged->verdict,
                    .excerpts = {.arena = arena, .coverage = &judged->results->coverage}};
    sort_into_columns(&page);
    gt_document_begin(out, gt_format(arena, "%s - gputest", gt_page_verdict_word(&page)),
                      &gt_report_style, &gt_report_script);
    write_body(&page);
    gt_page_write_data(&page);
    fprintf(out, "<script type=\"module\">%s</script>\n", gt_report_script.text);
    gt_arena_close(arena);
}
