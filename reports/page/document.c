#include "page/document.h"

#include "platform/fs.h"
#include "text/markup.h"

#include <ctype.h>
#include <string.h>

/* Pages of earlier versions are known by this too, so it must not change. */
static const char opening[] = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                              "<meta name=\"generator\" content=\"gputest\">\n";

void gt_document_begin(FILE *out, const char *title, const gt_asset *style, const gt_asset *script)
{
    fputs(opening, out);
    fprintf(out,
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
            "style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; "
            "require-trusted-types-for 'script'\">\n",
            style->hash, script ? script->hash : "none");
    fputs("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n", out);
    gt_markup_print(out, "<title>%s</title>\n", title);
    fprintf(out, "<style>%s</style>\n", style->text);
}

bool gt_document_is_ours(const char *path)
{
    gt_mapping file;
    if (!gt_fs_map(path, &file))
        return false;
    bool is_ours = file.size >= strlen(opening) && !memcmp(file.bytes, opening, strlen(opening));
    gt_fs_unmap(file);
    return is_ours;
}

const char *gt_document_link(gt_arena *arena, const char *path)
{
    gt_buffer link = {0};
    for (const char *c = path; *c; c++) {
        if (isalnum((unsigned char)*c) || strchr("-._", *c) || (*c == '/' && c != path))
            gt_buffer_putc(&link, *c);
        else
            gt_buffer_printf(&link, "%%%02X", (unsigned char)*c);
    }
    return gt_buffer_finish(&link, arena);
}

void gt_document_coverage_bar(FILE *out, gt_line_totals totals)
{
    fprintf(out,
            "<svg class=\"bar\" aria-hidden=\"true\">"
            "<rect class=\"passed\" width=\"%.1f%%\" height=\"100%%\"/></svg>",
            gt_line_percent(totals));
}
