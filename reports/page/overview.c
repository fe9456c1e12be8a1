/* The top of the page: the verdict, what qualifies it, and a card for each device. */
#include "base/text.h"
#include "base/units.h"
#include "page/page.h"
#include "text/markup.h"

#include <ctype.h>

const char *gt_page_verdict_word(const gt_page *page)
{
    switch (page->verdict.code) {
    case GT_EXIT_OK:
        return page->results->unaffected ? "Nothing to run" : "Passed";
    case GT_EXIT_INCOMPLETE:
        return "Incomplete";
    case GT_EXIT_INTERRUPTED:
        return "Interrupted";
    case GT_EXIT_USAGE:
        return "Stopped";
    default:
        return "Failed";
    }
}

const char *gt_page_describe_device(gt_arena *arena, const gt_device *device)
{
    if (device->absence.id)
        return "not available";
    if (gt_text_equal(device->id, "cpu"))
        return "CPU build";
    if (gt_text_equal(device->id, "sim"))
        return "simulated GPU";
    if (gt_text_equal(device->id, "hidden"))
        return "CUDA build, GPUs hidden";
    if (device->name)
        return gt_format(arena, "%s, sm_%d", device->name, device->arch);
    return gt_device_is_named(device->id, "cuda") ? "GPU" : "";
}

static void write_heading(const gt_page *page)
{
    gt_exit_code code = page->verdict.code;
    bool is_pass = code == GT_EXIT_OK && !page->results->unaffected;
    gt_strings passed_on = {0};
    GT_EACH(const gt_page_column, column, page->columns) {
        if (is_pass && column->totals.of[GT_PASSED])
            gt_strings_add_new(page->arena, &passed_on, column->device.id);
    }
    gt_markup_print(page->out, "<h1 class=\"sign %s\">%s%s%s</h1>\n",
                    is_pass                  ? "passed"
                    : code == GT_EXIT_OK     ? "skipped"
                    : code == GT_EXIT_FAILED ? "failed"
                                             : "warning",
                    gt_page_verdict_word(page), passed_on.count ? " on " : "",
                    gt_strings_join(page->arena, passed_on, ", "));
}

static void write_note(const gt_page *page, const char *text)
{
    if (text && *text)
        gt_markup_print(page->out, "<li>%s\n",
                        gt_format(page->arena, "%c%s", toupper((unsigned char)*text), text + 1));
}

/* Caveats, without which the verdict would look better than it is. */
static void write_notes(const gt_page *page, gt_totals totals)
{
    gt_shard shard = page->results->shard;
    size_t idle = 0;
    bool gpu_matters = false, ran_on_gpu = false;
    GT_EACH(const gt_page_column, column, page->columns) {
        bool is_gpu = gt_device_is_named(column->device.id, "cuda");
        gpu_matters |= column->totals.all && (is_gpu || gt_text_equal(column->device.id, "sim"));
        ran_on_gpu |= is_gpu && column->totals.of[GT_PASSED] + column->totals.of[GT_FAILED];
        idle += column->idle;
    }
    fputs("<ul class=\"notes\">\n", page->out);
    if (page->verdict.reason)
        gt_markup_print(page->out, "<li class=\"reason\">%s\n", page->verdict.reason);
    if (gpu_matters && !ran_on_gpu)
        write_note(page, "Nothing ran on a GPU");
    if (idle)
        write_note(page, gt_format(page->arena, "%zu passed without launching a kernel", idle));
    size_t accepted = 0, unsteady = 0;
    GT_EACH(gt_acceptance *const, entry, page->results->acceptances)
        accepted += (*entry)->was_seen;
    if (accepted)
        write_note(page, gt_format(page->arena, "%zu accepted finding%s", accepted,
                                   gt_text_plural(accepted)));
    GT_EACH(gt_case *const, each, page->results->cases)
        unsteady += (*each)->flaky && gt_case_is_bad(*each);
    if (unsteady)
        write_note(page, gt_format(page->arena, "%zu failed in only some runs", unsteady));
    if (totals.flaky > unsteady)
        write_note(page,
                   gt_format(page->arena, "%zu passed only on a retry", totals.flaky - unsteady));
    if (shard.count > 1)
        write_note(page, gt_format(page->arena, "Only shard %d of %d", shard.index, shard.count));
    write_note(page,
               page->results->unaffected ? page->results->unaffected : page->results->partial);
    fputs("</ul>\n", page->out);
}

static const char *describe_totals(gt_arena *arena, gt_totals totals)
{
    static const gt_status order[] = {GT_FAILED, GT_ERROR, GT_PASSED, GT_SKIPPED};
    gt_strings parts = {0};
    for (size_t i = 0; i < GT_COUNT(order); i++) {
        size_t count = totals.of[order[i]];
        if (count)
            gt_strings_add(arena, &parts,
                           gt_format(arena, "%zu %s%s", count, gt_status_names[order[i]],
                                     order[i] == GT_ERROR ? gt_text_plural(count) : ""));
    }
    return parts.count ? gt_strings_join(arena, parts, ", ") : "no cases";
}

static void write_run_line(const gt_page *page, gt_totals totals)
{
    const gt_results *results = page->results;
    const gt_git_state *git = results->git;
    gt_markup_print(page->out, "<p class=\"run\"><strong>%s</strong> <span>%s</span>",
                    describe_totals(page->arena, totals),
                    gt_format_duration(page->arena, results->seconds));
    if (results->platform)
        gt_markup_print(page->out, " <span>%s</span>", results->platform);
    if (git && git->commit)
        gt_markup_print(page->out, " <span>%s <code>%s</code>%s</span>", git->branch,
                        gt_format(page->arena, "%.10s", git->commit),
                        git->dirty ? " with uncommitted changes" : "");
    fputs("</p>\n", page->out);
}

/* One failure among thousands of passes still shows. */
static void write_bar(FILE *out, gt_totals totals)
{
    double all = totals.all ? (double)totals.all : 1;
    double bad = 100 * (double)(totals.of[GT_FAILED] + totals.of[GT_ERROR]) / all;
    gt_markup_print(out,
                    "<svg class=\"bar\" aria-hidden=\"true\">"
                    "<rect class=\"passed\" width=\"%.1f%%\" height=\"100%%\"/>"
                    "<rect class=\"failed\" width=\"%.1f%%\" height=\"100%%\"/></svg>",
                    bad + 100 * (double)totals.of[GT_PASSED] / all, bad > 0 && bad < 2 ? 2 : bad);
}

static void write_device(const gt_page *page, const gt_page_column *column)
{
    const gt_device *device = &column->device;
    gt_markup_print(page->out, "<li class=\"card\"><p><strong>%s</strong> <small>%s</small></p>",
                    column->label, gt_page_describe_device(page->arena, device));
    write_bar(page->out, column->totals);
    gt_markup_print(page->out, "<p>%s", describe_totals(page->arena, column->totals));
    if (device->absence.id)
        gt_markup_print(page->out, ": <code>%s</code>", device->absence.id);
    fputs("</p>\n", page->out);
}

void gt_page_write_overview(gt_page *page)
{
    gt_totals totals = gt_results_totals(page->results);
    fputs("<section id=\"verdict\">\n<div class=\"heading\">", page->out);
    write_heading(page);
    write_notes(page, totals);
    fputs("</div>\n", page->out);
    write_run_line(page, totals);
    fputs("<ul class=\"devices\">\n", page->out);
    GT_EACH(const gt_page_column, column, page->columns)
        write_device(page, column);
    fputs("</ul>\n</section>\n", page->out);
}
