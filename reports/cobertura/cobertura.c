/* Cobertura XML, after coverage-04.dtd. It has lines only: the branches of one source differ from
 * one configuration to the next, so they cannot be merged. */
#include "cobertura/cobertura.h"
#include "results/coverage.h"
#include "text/markup.h"

#include <inttypes.h>

static void write_rates(FILE *out, gt_line_totals totals)
{
    double rate = totals.lines ? (double)totals.covered / (double)totals.lines : 0;
    fprintf(out, " line-rate=\"%.6f\" branch-rate=\"0\" complexity=\"0\"", rate);
}

static void write_class(FILE *out, const gt_file_counts *file)
{
    fputs("        <class", out);
    gt_markup_attribute(out, "name", file->path);
    gt_markup_attribute(out, "filename", file->path);
    write_rates(out, gt_file_totals(file));
    fputs(">\n          <methods/>\n          <lines>\n", out);
    for (uint32_t line = 1; line < file->hits.count; line++) {
        if (gt_file_hits(file, line) != GT_NOT_CODE)
            fprintf(out,
                    "            <line number=\"%" PRIu32 "\" hits=\"%" PRId64
                    "\" branch=\"false\"/>\n",
                    line, gt_file_hits(file, line));
    }
    fputs("          </lines>\n        </class>\n", out);
}

void gt_write_cobertura(FILE *out, const void *context)
{
    const gt_coverage_view *view = context;
    gt_line_totals totals = gt_line_counts_totals(view->counts);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage", out);
    write_rates(out, totals);
    fprintf(out,
            " lines-covered=\"%zu\" lines-valid=\"%zu\" branches-covered=\"0\" branches-valid=\"0\""
            " timestamp=\"%" PRId64 "\" version=\"gputest\">\n  <sources>\n    <source>",
            totals.covered, totals.lines, view->timestamp);
    gt_markup_text(out, view->coverage->root);
    fputs("</source>\n  </sources>\n  <packages>\n    <package", out);
    gt_markup_attribute(out, "name", view->counts->device ? view->counts->device : "all devices");
    write_rates(out, totals);
    fputs(">\n      <classes>\n", out);
    GT_EACH(gt_file_counts *const, file, view->counts->files)
        write_class(out, *file);
    fputs("      </classes>\n    </package>\n  </packages>\n</coverage>\n", out);
}
