#include "json/sources.h"

#include "base/utf8.h"
#include "json/json.h"

#include <string.h>

const char *gt_source_text(const gt_coverage *coverage, const char *path)
{
    return coverage->sources ? gt_map_get(coverage->sources, path) : NULL;
}

typedef struct {
    FILE *out;
    const gt_coverage *coverage;
    gt_arena *arena;
    gt_map seen;
    size_t written;
} writer;

static void write_source(writer *w, const char *path)
{
    if (gt_map_get(&w->seen, path))
        return;
    gt_map_put(w->arena, &w->seen, path, path);
    const char *text = gt_source_text(w->coverage, path);
    if (text) {
        /* Only repaired: cleaning could add or drop a line break, and so move the lines. */
        gt_buffer repaired = {0};
        gt_utf8_repair(&repaired, text, strlen(text));
        gt_json_write(w->out, w->written++ ? ",\n " : "\n ", gt_json_text(path));
        gt_json_write(w->out, ": ", json_string_nocheck(gt_buffer_text(&repaired)));
        gt_buffer_close(&repaired);
    }
}

static void write_place(writer *w, const gt_cause *cause)
{
    if (cause->file && cause->line > 0)
        write_source(w, cause->file);
}

void gt_write_sources(FILE *out, const void *context)
{
    const gt_results *results = context;
    writer w = {out, &results->coverage, .arena = gt_arena_open()};
    fputc('{', out);
    GT_EACH(gt_file_counts *const, file, results->coverage.merged.files)
        write_source(&w, (*file)->path);
    GT_EACH(gt_case *const, each, results->cases) {
        write_place(&w, &(*each)->cause);
        GT_EACH(const gt_finding, finding, (*each)->findings)
            write_place(&w, &finding->cause);
    }
    fputs("}\n", out);
    gt_arena_close(w.arena);
}
