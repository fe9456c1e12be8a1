/* The coverage pages: an index of the files, and a page for each with its source. The merged
 * report has a column for each device, which shows where a line has and has not run. */
#include "base/path.h"
#include "page/document.h"
#include "page/listing.h"
#include "page/writers.h"
#include "text/markup.h"

#include <inttypes.h>

const char *gt_coverage_page_name(gt_arena *arena, const gt_file_counts *file)
{
    return gt_format(arena, "source-%s.html", gt_path_safe_name(arena, file->path));
}

static void begin_page(FILE *out, const gt_coverage_view *view, const char *title,
                       gt_line_totals totals)
{
    const char *device = view->counts->device, *up = device ? "../" : "";
    gt_document_begin(out, title, &gt_coverage_style, NULL);
    gt_markup_print(out,
                    "<header class=\"top\"><span class=\"brand\">gputest</span>\n"
                    "<nav aria-label=\"Reports\"><a href=\"%s../index.html\">Results</a> "
                    "<a href=\"%sindex.html\">Coverage</a>",
                    up, up);
    if (device)
        gt_markup_print(out, " <a href=\"index.html\">Coverage on %s</a>", device);
    gt_markup_print(
        out,
        "</nav></header>\n<main>\n<h1>%s</h1>\n<p class=\"run\"><strong>%.1f%%</strong> "
        "<span>%zu of %zu lines ran on %s</span></p>\n<div class=\"card scroll\">",
        title, gt_line_percent(totals), totals.covered, totals.lines,
        device ? device : "some device");
}

/* The devices that get a column of their own. */
static uint32_t device_columns(const gt_coverage_view *view)
{
    return view->counts->device ? 0 : view->coverage->devices.count;
}

static const gt_file_counts *file_on_device(const gt_coverage_view *view, uint32_t device,
                                            const gt_file_counts *file)
{
    return gt_map_get(&view->coverage->devices.items[device]->by_path, file->path);
}

static void write_file_row(FILE *out, gt_arena *arena, const gt_coverage_view *view,
                           const gt_file_counts *file)
{
    gt_line_totals totals = gt_file_totals(file);
    gt_markup_print(out, "<tr><th scope=\"row\"><a href=\"%s\">%s</a><td>",
                    gt_coverage_page_name(arena, file), file->path);
    gt_document_coverage_bar(out, totals);
    fprintf(out, "<td class=\"number\">%.1f%%<td class=\"number\">%zu of %zu",
            gt_line_percent(totals), totals.covered, totals.lines);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        const gt_file_counts *there = file_on_device(view, i, file);
        fprintf(out, there ? "<td class=\"number\">%.1f%%" : "<td>",
                gt_line_percent(gt_file_totals(there)));
    }
    fputc('\n', out);
}

void gt_write_coverage_index(FILE *out, const void *context)
{
    const gt_coverage_view *view = context;
    gt_arena *arena = gt_arena_open();
    begin_page(out, view, "Coverage", gt_line_counts_totals(view->counts));
    fputs("<table class=\"files\">\n<thead><tr><th>File<th colspan=\"2\">Covered"
          "<th class=\"number\">Lines",
          out);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        const char *device = view->coverage->devices.items[i]->device;
        gt_markup_print(out, "<th class=\"number\"><a href=\"%s/index.html\">%s</a>",
                        gt_document_link(arena, gt_device_folder(arena, device)), device);
    }
    fputs("\n<tbody>\n", out);
    GT_EACH(gt_file_counts *const, file, view->counts->files)
        write_file_row(out, arena, view, *file);
    fputs("</table></div>\n", out);
    if (!view->counts->device && view->coverage->unmeasured.count)
        gt_markup_print(
            out, "<p class=\"aside\">Not in these figures, because they ran on no device: %s</p>\n",
            gt_strings_join(arena, view->coverage->unmeasured, ", "));
    gt_strings host_only = gt_coverage_host_only(arena, view->coverage);
    if (!view->counts->device && host_only.count)
        gt_markup_print(
            out, "<p class=\"aside\">Without the kernels of %s, which sim did not measure</p>\n",
            gt_strings_join(arena, host_only, ", "));
    fputs("</main>\n", out);
    gt_arena_close(arena);
}

static const char *shade(int64_t hits)
{
    return hits == GT_NOT_CODE ? "" : hits ? " class=\"hit\"" : " class=\"miss\"";
}

static void write_count(FILE *out, int64_t hits, bool shaded)
{
    fprintf(out, "<td%s>", shaded ? shade(hits) : "");
    if (hits != GT_NOT_CODE)
        fprintf(out, "%" PRId64, hits);
}

static void write_line(FILE *out, const gt_coverage_view *view, uint32_t line, const char *text)
{
    int64_t hits = gt_file_hits(view->file, line);
    fprintf(out, "<tr id=\"L%u\"%s><td><a href=\"#L%u\" tabindex=\"-1\">%u</a>", line, shade(hits),
            line, line);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        int64_t there = gt_file_hits(file_on_device(view, i, view->file), line);
        write_count(out, there, there == 0 && hits > 0);
    }
    if (!device_columns(view))
        write_count(out, hits, false);
    fputs("<td class=\"text\">", out);
    gt_markup_text(out, text);
    fputs("</td>\n", out);
}

void gt_write_coverage_page(FILE *out, const void *context)
{
    const gt_coverage_view *view = context;
    gt_arena *arena = gt_arena_open();
    begin_page(out, view, view->file->path, gt_file_totals(view->file));
    fputs("<table class=\"source\">\n<thead><tr><th>Line", out);
    for (uint32_t i = 0; i < device_columns(view); i++)
        gt_markup_print(out, "<th>%s", view->coverage->devices.items[i]->device);
    fprintf(out, "%s<th class=\"text\">Source\n<tbody>\n", device_columns(view) ? "" : "<th>Runs");
    gt_strings lines = gt_listing_lines(arena, view->coverage, view->file->path);
    for (uint32_t i = 0; i < lines.count; i++)
        write_line(out, view, i + 1, lines.items[i]);
    /* Counts are shown even if the source text is not available. */
    for (uint32_t line = lines.count + 1; line < view->file->hits.count; line++) {
        if (gt_file_hits(view->file, line) != GT_NOT_CODE)
            write_line(out, view, line, NULL);
    }
    fputs("</table></div>\n</main>\n", out);
    gt_arena_close(arena);
}
