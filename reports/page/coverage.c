/* The coverage figures and gates, with links into the coverage pages. */
#include "page/document.h"
#include "page/page.h"
#include "page/writers.h"
#include "text/markup.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILES = 8, MAX_RANGES = 12 };

typedef struct {
    const gt_file_counts *file;
    gt_line_totals totals;
} file_figure;

static void write_gate(FILE *out, gt_gate gate, const char *reason, double min)
{
    if (gate == GT_GATE_NOT_JUDGED)
        gt_markup_print(out, "<p class=\"sign skipped\">Gate not judged: %s</p>\n", reason);
    else if (gate != GT_GATE_NONE)
        gt_markup_print(out, "<p class=\"sign %s\">Gate %s: the minimum is %g%%</p>\n",
                        gt_gate_names[gate], gt_gate_names[gate], min);
}

static void write_figure(const gt_page *page, const char *name, const char *path,
                         gt_line_totals totals)
{
    gt_markup_print(page->out, "<tr><th scope=\"row\"><a href=\"coverage/%s\">",
                    gt_document_link(page->arena, path));
    /* A long path wraps between its folders. */
    for (const char *slash; (slash = strchr(name, '/')); name = slash + 1)
        gt_markup_print(page->out, "%s/<wbr>",
                        gt_arena_strndup(page->arena, name, (size_t)(slash - name)));
    gt_markup_print(page->out, "%s</a><td>", name);
    gt_document_coverage_bar(page->out, totals);
    gt_markup_print(page->out,
                    "<td class=\"number\">%.1f%%<td class=\"number\"><small>%zu of %zu</small>\n",
                    gt_line_percent(totals), totals.covered, totals.lines);
}

static void write_left_out(const gt_page *page, const char *lead, gt_strings paths,
                           const char *where)
{
    gt_strings shown = paths;
    shown.count = shown.count > MAX_FILES ? MAX_FILES : shown.count;
    if (shown.count)
        gt_markup_print(page->out, "<p class=\"sign warning\">%s %s%s, which %s</p>\n", lead,
                        gt_strings_join(page->arena, shown, ", "),
                        shown.count < paths.count ? " and more" : "", where);
}

static void write_unmeasured(const gt_page *page, gt_strings paths)
{
    write_left_out(page, "Without", paths, "ran on no device");
}

static void write_totals(const gt_page *page, const gt_coverage *coverage)
{
    fputs("<div class=\"card panel\"><h3>Lines that ran</h3>\n", page->out);
    if (coverage->devices.count) {
        fputs("<table class=\"figures\">\n", page->out);
        write_figure(page, "On any device", "index.html", gt_line_counts_totals(&coverage->merged));
        GT_EACH(gt_line_counts *const, counts, coverage->devices)
            write_figure(page, (*counts)->device,
                         gt_format(page->arena, "%s/index.html",
                                   gt_device_folder(page->arena, (*counts)->device)),
                         gt_line_counts_totals(*counts));
        fputs("</table>\n", page->out);
    }
    if (coverage->problem)
        gt_markup_print(page->out, "<p class=\"sign warning\">Not measured: %s</p>\n",
                        coverage->problem);
    else if (!coverage->devices.count)
        fputs("<p class=\"aside\">No line was measured.</p>\n", page->out);
    write_unmeasured(page, coverage->unmeasured);
    write_left_out(page, "Without the kernels of", gt_coverage_host_only(page->arena, coverage),
                   "sim did not measure");
    write_gate(page->out, coverage->gate, coverage->gate_reason, coverage->min);
    fputs("</div>\n", page->out);
}

static int most_missed_first(const void *one, const void *other)
{
    const file_figure *a = one, *b = other;
    size_t missed_a = a->totals.lines - a->totals.covered;
    size_t missed_b = b->totals.lines - b->totals.covered;
    return missed_a != missed_b ? (missed_a > missed_b ? -1 : 1)
                                : strcmp(a->file->path, b->file->path);
}

static void write_least_covered(const gt_page *page, const gt_line_counts *merged)
{
    GT_LIST(file_figure) files = {0};
    GT_EACH(gt_file_counts *const, file, merged->files) {
        gt_line_totals totals = gt_file_totals(*file);
        if (totals.covered < totals.lines)
            GT_PUSH(page->arena, &files, (file_figure){*file, totals});
    }
    if (!files.count)
        return;
    qsort(files.items, files.count, sizeof *files.items, most_missed_first);
    files.count = files.count > MAX_FILES ? MAX_FILES : files.count;
    fputs("<div class=\"card panel\"><h3>Files with the most lines that did not run</h3>\n"
          "<table class=\"figures\">\n",
          page->out);
    GT_EACH(const file_figure, each, files)
        write_figure(page, each->file->path, gt_coverage_page_name(page->arena, each->file),
                     each->totals);
    fputs("</table></div>\n", page->out);
}

/* Such as "Not run: src/scan.cu 31-34 40", where each range is a link. */
static void write_missed(const gt_page *page, const gt_changed_file *file)
{
    const gt_file_counts *counts = gt_map_get(&page->results->coverage.merged.by_path, file->path);
    const uint32_t *lines = file->missed.items;
    uint32_t first = 0;
    gt_markup_print(page->out, "<p>Not run: <code>%s</code>", file->path);
    for (uint32_t ranges = 0; counts && first < file->missed.count && ranges < MAX_RANGES;
         ranges++) {
        uint32_t last = first;
        while (last + 1 < file->missed.count && lines[last + 1] == lines[last] + 1)
            last++;
        gt_markup_print(page->out, " <a href=\"coverage/%s#L%u\">%u%s</a>",
                        gt_coverage_page_name(page->arena, counts), lines[first], lines[first],
                        last > first ? gt_format(page->arena, "-%u", lines[last]) : "");
        first = last + 1;
    }
    fputs(counts && first < file->missed.count ? " and more</p>\n" : "</p>\n", page->out);
}

static void write_changed(const gt_page *page, const gt_changed_coverage *changed)
{
    gt_markup_print(page->out, "<div class=\"card panel\"><h3>Lines changed since %s</h3>\n",
                    changed->since);
    if (changed->totals.lines)
        gt_markup_print(page->out, "<p>%.1f%%: %zu of %zu ran.</p>\n",
                        gt_line_percent(changed->totals), changed->totals.covered,
                        changed->totals.lines);
    else
        fputs("<p class=\"aside\">No measured line has changed.</p>\n", page->out);
    GT_EACH(const gt_changed_file, file, changed->files) {
        if (file->missed.count)
            write_missed(page, file);
    }
    for (uint32_t i = 0; page->results->shard.count <= 1 && i < changed->unreached.count; i++) {
        const gt_changed_kernel *kernel = &changed->unreached.items[i];
        gt_markup_print(page->out,
                        "<p class=\"sign warning\">No test reached kernel <code>%s</code> on sim "
                        "<small>%s:%u</small></p>\n",
                        kernel->name, kernel->path, kernel->first);
    }
    write_unmeasured(page, changed->unmeasured);
    write_gate(page->out, changed->gate, changed->gate_reason, changed->min);
    fputs("</div>\n", page->out);
}

void gt_page_write_coverage(gt_page *page)
{
    const gt_coverage *coverage = &page->results->coverage;
    fputs("<section id=\"coverage\"><h2>Coverage</h2>\n<div class=\"panels\">\n", page->out);
    write_totals(page, coverage);
    if (coverage->changed.since)
        write_changed(page, &coverage->changed);
    write_least_covered(page, &coverage->merged);
    fputs("</div></section>\n", page->out);
}
