/* Where the tests ran: a panel for each platform, and one for the run itself. */
#include "base/text.h"
#include "page/page.h"
#include "text/markup.h"

#include <inttypes.h>

static void write_fact(const gt_page *page, const char *name, const char *value)
{
    if (value)
        gt_markup_print(page->out, "<dt>%s<dd>%s\n", name, value);
}

/* A check or a device: whether it is there and, if not, why. */
static void write_state(const gt_page *page, const char *name, gt_status status,
                        const gt_cause *cause)
{
    gt_markup_print(page->out, "<dt>%s<dd><span class=\"sign %s\">%s</span>", name,
                    gt_status_names[status], cause->message ? cause->message : cause->id);
    if (cause->message && cause->id)
        gt_markup_print(page->out, " <code>%s</code>", cause->id);
    if (cause->hint)
        gt_markup_print(page->out, "<br><small>%s</small>", cause->hint);
    fputc('\n', page->out);
}

/* `platform` is NULL for what names none. */
static void write_platform(const gt_page *page, const char *platform)
{
    const gt_results *results = page->results;
    gt_markup_print(page->out, "<div class=\"card panel\"><h3>%s</h3><dl class=\"facts\">\n",
                    platform ? platform : results->platform);
    GT_EACH(const gt_machine_info, fact, results->machine) {
        if (gt_text_equal(fact->platform, platform))
            write_fact(page, fact->name, fact->value);
    }
    GT_EACH(const gt_device, device, results->devices) {
        if (!gt_text_equal(device->platform, platform))
            continue;
        if (device->absence.id)
            write_state(page, device->id, GT_SKIPPED, &device->absence);
        else
            write_fact(page, device->id, gt_page_describe_device(page->arena, device));
    }
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *check = *each;
        if (gt_case_is_check(check) && gt_text_equal(check->platform, platform))
            write_state(page, check->name, check->status, &check->cause);
    }
    fputs("</dl></div>\n", page->out);
}

static void write_run(const gt_page *page)
{
    const gt_results *results = page->results;
    fputs("<div class=\"card panel\"><h3>This run</h3><dl class=\"facts\">\n", page->out);
    if (results->git) {
        write_fact(page, "commit", results->git->commit);
        write_fact(page, "branch", results->git->branch);
        write_fact(page, "working tree", results->git->dirty ? "has uncommitted changes" : "clean");
    }
    if (results->origins.count)
        write_fact(page, "merged from",
                   gt_format(page->arena, "%u report%s", results->origins.count,
                             gt_text_plural(results->origins.count)));
    write_fact(page, "seed", gt_format(page->arena, "%" PRId64, results->seed));
    write_fact(page, "exit status", gt_format(page->arena, "%d", (int)page->verdict.code));
    fputs("</dl></div>\n", page->out);
}

/* The list holds "" for what names no platform. */
static void note_platform(gt_arena *arena, gt_strings *platforms, const char *platform)
{
    gt_strings_add_new(arena, platforms, platform ? platform : "");
}

void gt_page_write_machine(gt_page *page)
{
    gt_strings platforms = {0};
    GT_EACH(const gt_device, device, page->results->devices)
        note_platform(page->arena, &platforms, device->platform);
    GT_EACH(const gt_machine_info, fact, page->results->machine)
        note_platform(page->arena, &platforms, fact->platform);
    GT_EACH(gt_case *const, each, page->results->cases) {
        if (gt_case_is_check(*each))
            note_platform(page->arena, &platforms, (*each)->platform);
    }
    fputs("<section id=\"machine\"><h2>Machine</h2>\n<div class=\"panels\">\n", page->out);
    GT_EACH(const char *, platform, platforms)
        write_platform(page, **platform ? *platform : NULL);
    write_run(page);
    fputs("</div></section>\n", page->out);
}
