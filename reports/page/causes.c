/* A card for each cause: what went wrong and where, what to try, and how to see it again. */
#include "base/path.h"
#include "base/text.h"
#include "page/grouping.h"
#include "page/page.h"
#include "text/markup.h"
#include "text/rerun.h"

/* The table has all the cases; a card stays short. */
enum { MAX_OPEN_CARDS = 4, MAX_OPEN_SITES = 2, MAX_SITES = 20, MAX_NAMES = 6 };
enum { FEW_COLUMNS = 3 };

static const struct {
    const char *style; /* which is also the table's filter */
    const char *verb;
} kinds[] = {
    [GT_PROBLEM_FAILURE] = {"failed", "failed"},
    [GT_PROBLEM_FLAKY] = {"flaky", "flaky"},
    [GT_PROBLEM_WARNING] = {"warning", "with a warning"},
    [GT_PROBLEM_SKIP] = {"skipped", "skipped"},
    [GT_PROBLEM_CHOSEN_SKIP] = {"skipped", "skipped"},
};

static const gt_case *case_at(const gt_page *page, uint32_t index)
{
    return page->results->cases.items[index];
}

static const char *label_at(const gt_page *page, uint32_t index)
{
    const gt_case *result = case_at(page, index);
    return gt_case_is_check(result) ? gt_column_label(page->arena, result->platform, result->device)
                                    : page->columns.items[page->column_of[index]].label;
}

static void add_labels(const gt_page *page, const gt_problem_site *site, gt_strings *labels)
{
    GT_EACH(const uint32_t, index, site->cases)
        gt_strings_add_new(page->arena, labels, label_at(page, *index));
}

static void write_names(const gt_page *page, const gt_problem_site *site)
{
    gt_strings labels = {0};
    add_labels(page, site, &labels);
    if (labels.count > FEW_COLUMNS)
        gt_markup_print(page->out, "<dt>On<dd>%s\n", gt_strings_join(page->arena, labels, ", "));
    fputs("<dt>Cases<dd><ul class=\"names\">", page->out);
    for (uint32_t i = 0; i < site->cases.count && i < MAX_NAMES; i++) {
        uint32_t index = site->cases.items[i];
        const gt_case *result = case_at(page, index);
        const char *link =
            gt_case_is_check(result) ? "machine" : gt_format(page->arena, "case=%u", index);
        gt_markup_print(page->out, "<li><a href=\"#%s\">%s</a> <small>%s</small>", link,
                        gt_case_full_name(page->arena, result), label_at(page, index));
    }
    if (site->cases.count > MAX_NAMES)
        gt_markup_print(page->out, "<li><small>and %u more</small>", site->cases.count - MAX_NAMES);
    fputs("</ul>\n", page->out);
}

/* The site's first case, on each device of its platform where it had the same result. */
static void write_rerun(const gt_page *page, const gt_problem_site *site)
{
    const gt_case *first = case_at(page, site->cases.items[0]);
    gt_strings devices = {0};
    GT_EACH(const uint32_t, index, site->cases) {
        const gt_case *other = case_at(page, *index);
        if (gt_text_equal(other->name, first->name) &&
            gt_text_equal(other->target, first->target) &&
            gt_text_equal(other->platform, first->platform))
            gt_strings_add_new(page->arena, &devices, other->device);
    }
    const char *command = gt_rerun_command(page->arena, page->results, first,
                                           gt_strings_join(page->arena, devices, ","));
    if (command)
        gt_markup_print(page->out, "<dt>Rerun<dd class=\"command\"><code>%s</code>\n", command);
}

/* The case's errors besides its cause: of another kind, or at another line. */
static void write_other_findings(const gt_page *page, const gt_case *result)
{
    enum { MAX_SHOWN = 5 };
    gt_strings others = {0};
    GT_EACH(const gt_finding, finding, result->findings) {
        const gt_cause *cause = &finding->cause, *shown = &result->cause;
        if (!finding->is_error || !cause->id || others.count > MAX_SHOWN ||
            (gt_text_equal(cause->id, shown->id) && gt_text_equal(cause->file, shown->file) &&
             cause->line == shown->line))
            continue;
        gt_strings_add_new(page->arena, &others,
                           cause->file && cause->line > 0
                               ? gt_format(page->arena, "%s at %s:%d", cause->id,
                                           gt_path_name(cause->file), cause->line)
                               : cause->id);
    }
    if (others.count > MAX_SHOWN)
        others.items[MAX_SHOWN] = "and more";
    if (others.count)
        gt_markup_print(page->out, "<dt>Also found<dd><code>%s</code>\n",
                        gt_strings_join(page->arena, others, ", "));
}

static void write_evidence(gt_page *page, const gt_problem_group *group,
                           const gt_problem_site *site)
{
    const gt_cause *cause = site->cause;
    const gt_case *first = case_at(page, site->cases.items[0]);
    const gt_excerpt *excerpt = gt_excerpts_find(&page->excerpts, cause);
    gt_message message = gt_message_beside(page->arena, cause, excerpt);
    if (site != group->sites.items[0])
        gt_markup_print(page->out, "<p class=\"headline\">%s</p>\n", message.headline);
    if (excerpt)
        gt_excerpt_write(page->out, excerpt);
    else if (cause->file)
        gt_markup_print(page->out, "<p><code>%s%s</code></p>\n", cause->file,
                        cause->line > 0 ? gt_format(page->arena, ":%d", cause->line) : "");
    if (message.details)
        gt_markup_print(page->out, "<pre class=\"details\">%s</pre>\n", message.details);
    if (first->output && group->kind == GT_PROBLEM_FAILURE) {
        bool says_more = !first->is_explained && !excerpt && !message.details;
        gt_markup_print(page->out,
                        "<details%s><summary>Output</summary>"
                        "<pre class=\"output\" tabindex=\"0\">%s</pre></details>\n",
                        says_more ? " open" : "", first->output);
    }
}

static void write_site(gt_page *page, const gt_problem_group *group, uint32_t number)
{
    const gt_problem_site *site = group->sites.items[number];
    const char *hint = site->cause->hint;
    fputs("<div class=\"site\"><div class=\"evidence\">", page->out);
    write_evidence(page, group, site);
    fputs("</div><dl class=\"advice\">", page->out);
    if (hint && (!number || !gt_text_equal(hint, group->sites.items[number - 1]->cause->hint)))
        gt_markup_print(page->out, "<dt>Remedy<dd class=\"remedy\">%s\n", hint);
    write_rerun(page, site);
    write_names(page, site);
    if (group->kind == GT_PROBLEM_FAILURE)
        write_other_findings(page, case_at(page, site->cases.items[0]));
    fputs("</dl></div>\n", page->out);
}

static void write_sites(gt_page *page, const gt_problem_group *group)
{
    uint32_t count = group->sites.count;
    for (uint32_t i = 0; i < count && i < MAX_SITES; i++) {
        if (i == MAX_OPEN_SITES)
            gt_markup_print(page->out,
                            "<details class=\"more\"><summary>%u more like this</summary>",
                            count - i);
        write_site(page, group, i);
    }
    if (count > MAX_SITES)
        gt_markup_print(page->out, "<p class=\"rest\">The other %u are in the table.</p>",
                        count - MAX_SITES);
    if (count > MAX_OPEN_SITES)
        fputs("</details>\n", page->out);
}

static const char *describe_columns(const gt_page *page, const gt_problem_group *group)
{
    gt_strings labels = {0};
    GT_EACH(gt_problem_site *const, site, group->sites)
        add_labels(page, *site, &labels);
    return labels.count > FEW_COLUMNS ? gt_format(page->arena, "%u devices", labels.count)
                                      : gt_strings_join(page->arena, labels, ", ");
}

static const char *title_of(const gt_problem_group *group)
{
    return group->id ? group->id : kinds[group->kind].style;
}

static void write_card(gt_page *page, const gt_problem_group *group, uint32_t number, bool is_open)
{
    const char *style = kinds[group->kind].style;
    gt_markup_print(page->out, "<details id=\"cause-%u\" class=\"cause card %s\" data-show=\"%s\"",
                    number, style, style);
    gt_markup_attribute(page->out, "data-cause", group->id);
    gt_markup_print(page->out,
                    "%s><summary><h3 class=\"sign %s\">%s</h3> <span class=\"headline\">%s</span> "
                    "<small>%u %s on %s</small></summary>\n",
                    is_open ? " open" : "", style, title_of(group),
                    gt_message_beside(page->arena, group->sites.items[0]->cause, NULL).headline,
                    group->case_count, kinds[group->kind].verb, describe_columns(page, group));
    write_sites(page, group);
    fputs("</details>\n", page->out);
}

/* The first card may fill the screen, so several failures are listed above it. */
static void write_contents(const gt_page *page, gt_problem_groups groups)
{
    if (groups.count < 2 || groups.items[1]->kind != GT_PROBLEM_FAILURE)
        return;
    fputs("<ul class=\"names\">", page->out);
    for (uint32_t i = 0; i < groups.count && groups.items[i]->kind == GT_PROBLEM_FAILURE; i++)
        gt_markup_print(page->out, "<li><a href=\"#cause-%u\">%s</a> <small>%u</small>", i,
                        title_of(groups.items[i]), groups.items[i]->case_count);
    fputs("</ul>", page->out);
}

void gt_page_write_causes(gt_page *page)
{
    gt_problem_groups groups = gt_problem_groups_find(page->arena, page->results);
    fputs("<section id=\"causes\"><div class=\"heading\"><h2>Causes</h2>", page->out);
    write_contents(page, groups);
    fputs("</div>\n", page->out);
    for (uint32_t i = 0; i < groups.count; i++) {
        gt_problem_kind kind = groups.items[i]->kind;
        bool decides = kind == GT_PROBLEM_FAILURE ||
                       (kind == GT_PROBLEM_SKIP && page->verdict.code == GT_EXIT_INCOMPLETE);
        write_card(page, groups.items[i], i, decides && i < MAX_OPEN_CARDS);
    }
    if (!groups.count)
        fputs("<p class=\"aside\">No case failed, was skipped or has a warning.</p>\n", page->out);
    fputs("</section>\n", page->out);
}
