/* The cases as JSON, for script/model.js. It is written a case at a time, and repeats little: a
 * case leaves out the target of the one before it and the name of a whole target, and a cause that
 * was written before is given by its number. */
#include "base/utf8.h"
#include "page/page.h"
#include "text/rerun.h"

#include <math.h>
#include <string.h>

/* Bytes of output in one page. results.json has the rest. */
enum { OUTPUT_OF_FAILURES = 8 << 20, OUTPUT_OF_OTHERS = 1 << 20 };

typedef struct {
    gt_page *page;
    FILE *out;
    gt_buffer text;
    gt_map cause_numbers;  /* of uint32_t */
    size_t output_room[2]; /* by whether the case failed */
} writer;

/* Without a '<', nothing in it can end the script element or start a comment. */
static void write_text(writer *w, const char *before, const char *text)
{
    if (!text)
        return;
    gt_buffer_clear(&w->text);
    gt_utf8_clean(&w->text, text, strlen(text));
    fputs(before, w->out);
    fputc('"', w->out);
    for (const char *c = gt_buffer_text(&w->text); *c;) {
        size_t plain = strcspn(c, "\"\\<\n\t");
        fwrite(c, 1, plain, w->out);
        c += plain;
        if (*c)
            fprintf(w->out, "\\u%04x", (unsigned)*c++);
    }
    fputc('"', w->out);
}

/* JSON has no infinity, but a number that is too large is read as one. */
static void write_number(const writer *w, const char *before, double value)
{
    fputs(before, w->out);
    if (isfinite(value))
        fprintf(w->out, "%.6g", value);
    else
        fputs("1e999", w->out);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* Returns its number, or NULL after giving it the next one. */
static const uint32_t *recall_cause(writer *w, const gt_cause *cause)
{
    gt_arena *arena = w->page->arena;
    gt_buffer_clear(&w->text);
    gt_buffer_printf(&w->text, "%s\1%s\1%d\1%s\1%s", or_empty(cause->id), or_empty(cause->file),
                     cause->line, or_empty(cause->hint), or_empty(cause->message));
    const uint32_t *known = gt_map_get(&w->cause_numbers, w->text.data);
    if (!known) {
        uint32_t *number = gt_arena_alloc(arena, sizeof *number);
        *number = (uint32_t)w->cause_numbers.count;
        gt_map_put(arena, &w->cause_numbers, gt_arena_strdup(arena, w->text.data), number);
    }
    return known;
}

static void write_cause(writer *w, gt_arena *scratch, const gt_cause *cause)
{
    const uint32_t *number = recall_cause(w, cause);
    if (number) {
        fprintf(w->out, ",\"cause\":%u", *number);
        return;
    }
    const gt_excerpt *excerpt = gt_excerpts_find(&w->page->excerpts, cause);
    gt_message message = gt_message_beside(scratch, cause, excerpt);
    write_text(w, ",\"cause\":{\"headline\":", message.headline);
    write_text(w, ",\"details\":", message.details);
    write_text(w, ",\"id\":", cause->id);
    write_text(w, ",\"hint\":", cause->hint);
    write_text(w, ",\"place\":",
               cause->file && cause->line > 0
                   ? gt_format(scratch, "%s:%d", cause->file, cause->line)
                   : cause->file);
    if (excerpt)
        fprintf(w->out, ",\"excerpt\":%u", excerpt->number);
    fputc('}', w->out);
}

static void write_finding(writer *w, gt_arena *scratch, size_t index, const char *severity,
                          const gt_cause *cause)
{
    fprintf(w->out, "%s{\"severity\":\"%s\"", index ? "," : ",\"findings\":[", severity);
    write_cause(w, scratch, cause);
    fputc('}', w->out);
}

static void write_reasons(writer *w, const gt_case *result)
{
    bool has_cause = result->cause.id || result->cause.message;
    /* Nobody needs a command for a plain pass, and most cases are. */
    if (result->status == GT_PASSED && !has_cause && !result->findings.count &&
        !result->accepted.count && !result->accuracy)
        return;
    gt_arena *scratch = gt_arena_open();
    if (has_cause)
        write_cause(w, scratch, &result->cause);
    size_t count = 0;
    GT_EACH(const gt_finding, finding, result->findings)
        write_finding(w, scratch, count++, finding->is_error ? "failed" : "warning",
                      &finding->cause);
    GT_EACH(const gt_finding, finding, result->accepted)
        write_finding(w, scratch, count++, "accepted", &finding->cause);
    if (count)
        fputc(']', w->out);
    write_text(w,
               ",\"rerun\":", gt_rerun_command(scratch, w->page->results, result, result->device));
    gt_arena_close(scratch);
}

static void write_output(writer *w, const gt_case *result)
{
    size_t size = strlen(result->output), *room = &w->output_room[gt_case_is_bad(result)];
    if (size > *room) {
        fputs(",\"outputLeftOut\":true", w->out);
        return;
    }
    *room -= size;
    write_text(w, ",\"output\":", result->output);
}

static void write_case(writer *w, const gt_case *result, uint32_t column, const gt_case *previous)
{
    fprintf(w->out, "{\"column\":%u,\"status\":\"%s\"", column, gt_status_names[result->status]);
    if (!previous || strcmp(previous->target, result->target) != 0)
        write_text(w, ",\"target\":", result->target);
    if (!result->is_whole_target || strcmp(result->name, result->target) != 0)
        write_text(w, ",\"name\":", result->name);
    write_number(w, ",\"seconds\":", result->seconds);
    if (result->flaky)
        fputs(",\"flaky\":true", w->out);
    write_text(w, ",\"change\":", gt_change_names[result->change]);
    write_text(w, ",\"changeDetail\":", result->change_detail);
    if (result->launches >= 0)
        fprintf(w->out, ",\"launches\":%d", result->launches);
    if (result->accuracy) {
        write_number(w, ",\"abs\":", result->accuracy->absolute);
        write_number(w, ",\"ulp\":", result->accuracy->ulps);
    }
    write_reasons(w, result);
    if (result->output)
        write_output(w, result);
    fputc('}', w->out);
}

/* A check is null, so that a case has the same index here as in results.json. */
static void write_cases(writer *w)
{
    gt_cases cases = w->page->results->cases;
    const gt_case *previous = NULL;
    for (uint32_t i = 0; i < cases.count; i++) {
        fputs(i ? ",\n" : "\n", w->out);
        if (gt_case_is_check(cases.items[i])) {
            fputs("null", w->out);
        } else {
            write_case(w, cases.items[i], w->page->column_of[i], previous);
            previous = cases.items[i];
        }
    }
}

void gt_page_write_data(gt_page *page)
{
    writer w = {page, page->out, .output_room = {OUTPUT_OF_OTHERS, OUTPUT_OF_FAILURES}};
    fputs("<script type=\"application/json\" id=\"data\">{\"columns\":[", w.out);
    GT_EACH(const gt_page_column, column, page->columns) {
        write_text(&w,
                   column == page->columns.items ? "{\"label\":" : ",{\"label\":", column->label);
        write_text(&w, ",\"platform\":", column->device.platform);
        write_text(&w, ",\"id\":", column->device.id);
        write_text(&w, ",\"kind\":", gt_page_describe_device(page->arena, &column->device));
        fputc('}', w.out);
    }
    fputs("],\"cases\":[", w.out);
    write_cases(&w);
    fputs("]}</script>\n", w.out);
    gt_buffer_close(&w.text);

    GT_EACH(gt_excerpt *const, excerpt, page->excerpts.found) {
        fprintf(w.out, "<template id=\"excerpt-%u\">", (*excerpt)->number);
        gt_excerpt_write(w.out, *excerpt);
        fputs("</template>\n", w.out);
    }
}
