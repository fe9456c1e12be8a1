/* What a comparison found, with a link to each case. */
#include "text/comparison.h"
#include "page/page.h"
#include "text/markup.h"

enum { MAX_ENTRIES = 10 };

static void write_entry(const gt_page *page, const gt_change_entry *entry)
{
    if (entry->index < 0)
        gt_markup_print(page->out, "<li>%s", entry->name);
    else if (gt_case_is_check(page->results->cases.items[entry->index]))
        gt_markup_print(page->out, "<li><a href=\"#machine\">%s</a>", entry->name);
    else
        gt_markup_print(page->out, "<li><a href=\"#case=%d\">%s</a>", (int)entry->index,
                        entry->name);
    gt_markup_print(page->out, " <small>%s</small>\n", entry->detail);
}

static void write_group(const gt_page *page, const gt_change_group *group)
{
    gt_markup_print(page->out,
                    "<div class=\"panel card\"><h3 class=\"sign %s\">%s <small>%zu</small></h3>"
                    "<ul>\n",
                    group->style == GT_BAD    ? "failed"
                    : group->style == GT_GOOD ? "passed"
                    : group->style == GT_WARN ? "warning"
                                              : "skipped",
                    group->title, group->count);
    GT_EACH(const gt_change_entry, entry, group->first)
        write_entry(page, entry);
    if (group->count > group->first.count)
        gt_markup_print(page->out, "<li><small>and %zu more</small>\n",
                        group->count - group->first.count);
    fputs("</ul></div>\n", page->out);
}

void gt_page_write_changes(gt_page *page)
{
    if (!page->results->baseline.dir)
        return;
    gt_change_groups groups = gt_comparison_group(page->arena, page->results, MAX_ENTRIES);
    gt_markup_print(page->out,
                    "<section id=\"changes\"><div class=\"heading\"><h2>Changes</h2>"
                    "<p class=\"aside\">%s%s</p></div>\n<div class=\"panels\">\n",
                    gt_comparison_heading(page->arena, &page->results->baseline),
                    groups.count ? "" : ": nothing has changed");
    GT_EACH(const gt_change_group, group, groups)
        write_group(page, group);
    fputs("</div></section>\n", page->out);
}
