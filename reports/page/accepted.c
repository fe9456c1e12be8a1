/* The accepted findings that were seen, with a link to a case that has each, and those now gone. */
#include "text/accepted.h"
#include "page/page.h"
#include "text/markup.h"

enum { MAX_ENTRIES = 50 };

static void begin_card(const gt_page *page, const char *mark, const char *title)
{
    gt_markup_print(page->out, "<div class=\"panel card\"><h3 class=\"sign %s\">%s</h3><ul>\n",
                    mark, title);
}

static void end_card(const gt_page *page, size_t count)
{
    if (count > MAX_ENTRIES)
        gt_markup_print(page->out, "<li><small>and %zu more, in results.json</small>\n",
                        count - MAX_ENTRIES);
    fputs(count ? "</ul></div>\n" : "", page->out);
}

static void write_seen(const gt_page *page)
{
    gt_map shown = {0};
    for (uint32_t i = 0; i < page->results->cases.count; i++) {
        GT_EACH(const gt_finding, finding, page->results->cases.items[i]->accepted) {
            const char *text = gt_accepted_describe(page->arena, finding);
            if (gt_map_get(&shown, text))
                continue;
            if (!shown.count)
                begin_card(page, "skipped", "Seen");
            if (shown.count < MAX_ENTRIES)
                gt_markup_print(page->out, "<li><a href=\"#case=%u\">%s</a>\n", i, text);
            gt_map_put(page->arena, &shown, text, text);
        }
    }
    end_card(page, shown.count);
}

static void write_gone(const gt_page *page)
{
    gt_strings gone = gt_accepted_gone(page->arena, page->results);
    if (gone.count)
        begin_card(page, "passed", "Gone");
    for (uint32_t i = 0; i < gone.count && i < MAX_ENTRIES; i++)
        gt_markup_print(page->out, "<li>%s\n", gone.items[i]);
    end_card(page, gone.count);
}

void gt_page_write_accepted(gt_page *page)
{
    const char *summary = gt_accepted_summary(page->arena, page->results);
    if (!summary)
        return;
    gt_markup_print(page->out,
                    "<section id=\"accepted\"><div class=\"heading\"><h2>Accepted findings</h2>"
                    "<p class=\"aside\">%s</p></div>\n<div class=\"panels\">\n",
                    summary);
    write_seen(page);
    write_gone(page);
    fputs("</div></section>\n", page->out);
}
