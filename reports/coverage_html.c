/* The coverage pages: an index of the files, and a page for each with its source. The merged
 * report has a column for each device, which shows where a line has and has not run. */
#include "base/path.h"
#include "platform/fs.h"
#include "reports/markup.h"
#include "reports/writers.h"

#include <inttypes.h>

static const char style[] =
    ":root{color-scheme:light dark;--hit:#2da44e22;--miss:#e5484d33;--rule:#8884}"
    "body{font:15px/1.5 system-ui,sans-serif;margin:2rem auto;max-width:75rem;padding:0 1rem}"
    "h1{font-size:1.4rem;margin-bottom:0}table{border-collapse:collapse}"
    "th,td{padding:.25rem .75rem;text-align:right}th{border-bottom:1px solid var(--rule)}"
    ".text{text-align:left}meter{width:8rem}"
    ".source{font:13px/1.45 ui-monospace,monospace;width:100%}.source td{padding:0 .75rem}"
    ".source .text{white-space:pre-wrap;width:100%;tab-size:4}"
    ".source a{color:gray;text-decoration:none}.hit{background:var(--hit)}"
    ".miss{background:var(--miss)}";

const char *gt_coverage_page_name(gt_arena *arena, const gt_file_counts *file)
{
    return gt_format(arena, "source-%s.html", gt_path_safe_name(arena, file->path));
}

static void begin_page(FILE *out, const gt_coverage_view *view, const char *title,
                       gt_line_totals totals)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n" GT_COVERAGE_SIGNATURE
          "\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>",
          out);
    gt_markup_text(out, title);
    fprintf(out, "</title>\n<style>%s</style>\n<h1>", style);
    gt_markup_text(out, title);
    fprintf(out, "</h1>\n<p>%.1f%%: %zu of %zu lines ran on %s.", gt_line_percent(totals),
            totals.covered, totals.lines,
            view->counts->device ? view->counts->device : "some device");
    fputs(view->file ? " <a href=\"index.html\">All files</a></p>\n" : "</p>\n", out);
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
    fprintf(out, "<tr><td class=\"text\"><a href=\"%s\">", gt_coverage_page_name(arena, file));
    gt_markup_text(out, file->path);
    fprintf(out, "</a><td><meter max=\"100\" value=\"%.1f\"></meter><td>%.1f%%<td>%zu of %zu",
            gt_line_percent(totals), gt_line_percent(totals), totals.covered, totals.lines);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        const gt_file_counts *there = file_on_device(view, i, file);
        fprintf(out, there ? "<td>%.1f%%" : "<td>", gt_line_percent(gt_file_totals(there)));
    }
    fputc('\n', out);
}

void gt_write_coverage_index(FILE *out, const void *context)
{
    const gt_coverage_view *view = context;
    gt_arena *arena = gt_arena_open();
    begin_page(out, view, "Coverage", gt_line_counts_totals(view->counts));
    fputs("<table>\n<tr><th class=\"text\">File<th colspan=\"2\">Covered<th>Lines", out);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        const char *device = view->coverage->devices.items[i]->device;
        fprintf(out, "<th><a href=\"%s/index.html\">%s</a>", gt_device_folder(arena, device),
                device);
    }
    fputc('\n', out);
    GT_EACH(gt_file_counts *const, file, view->counts->files)
        write_file_row(out, arena, view, *file);
    fputs("</table>\n", out);
    if (!view->counts->device && view->coverage->unmeasured.count) {
        fputs("<p>Not in these figures, because they ran on no device: ", out);
        gt_markup_text(out, gt_strings_join(arena, view->coverage->unmeasured, ", "));
        fputs("</p>\n", out);
    }
    gt_arena_close(arena);
}

typedef struct {
    FILE *out;
    const gt_coverage_view *view;
    uint32_t line;
} page;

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

static bool write_line(void *context, char *text, size_t length)
{
    page *p = context;
    const gt_coverage_view *view = p->view;
    uint32_t line = ++p->line;
    int64_t hits = gt_file_hits(view->file, line);
    fprintf(p->out, "<tr id=\"L%u\"%s><td><a href=\"#L%u\">%u</a>", line, shade(hits), line, line);
    for (uint32_t i = 0; i < device_columns(view); i++) {
        int64_t there = gt_file_hits(file_on_device(view, i, view->file), line);
        write_count(p->out, there, there == 0 && hits > 0);
    }
    if (!device_columns(view))
        write_count(p->out, hits, false);
    if (length && text[length - 1] == '\r')
        text[length - 1] = '\0';
    fputs("<td class=\"text\">", p->out);
    gt_markup_text(p->out, text);
    fputs("</td>\n", p->out);
    return true;
}

void gt_write_coverage_page(FILE *out, const void *context)
{
    const gt_coverage_view *view = context;
    gt_arena *arena = gt_arena_open();
    begin_page(out, view, view->file->path, gt_file_totals(view->file));
    fputs("<table class=\"source\">\n<tr><th>Line", out);
    for (uint32_t i = 0; i < device_columns(view); i++)
        fprintf(out, "<th>%s", view->coverage->devices.items[i]->device);
    fputs(device_columns(view) ? "<th class=\"text\">Source\n"
                               : "<th>Runs<th class=\"text\">Source\n",
          out);
    gt_fs_each_line(gt_path_join(arena, view->coverage->root, view->file->path), write_line,
                    &(page){out, view, 0});
    fputs("</table>\n", out);
    gt_arena_close(arena);
}
