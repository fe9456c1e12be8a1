/* junit.xml, in the dialect of Jenkins's junit-10 schema: a suite for each target and device.
 * Consumers merge cases by classname and name, so the device and the platform are in the classname.
 */
#include "junit/junit.h"
#include "base/buffer.h"
#include "results/results.h"
#include "text/accepted.h"
#include "text/markup.h"

#include <string.h>

static void write_totals(FILE *out, gt_totals totals)
{
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", totals.all, totals.of[GT_FAILED],
            totals.of[GT_ERROR]);
}

static void write_cause(FILE *out, const char *label, const gt_cause *cause)
{
    if (cause->file) {
        gt_markup_text(out, cause->file);
        fprintf(out, cause->line > 0 ? ":%d: " : ": ", cause->line);
    }
    fputs(label, out);
    gt_markup_text(out, cause->message ? cause->message : cause->id);
    fputs(cause->hint ? "\nhint: " : "", out);
    gt_markup_text(out, cause->hint);
}

/* Some consumers show only the attribute, and others only the text. */
static void write_verdict(FILE *out, const char *element, const char *type, const gt_cause *cause)
{
    const char *message = cause->message ? cause->message : type;
    gt_buffer first_line = {0};
    gt_buffer_printf(&first_line, "%s: %.*s", type, (int)strcspn(message, "\n"), message);
    fprintf(out, "      <%s", element);
    gt_markup_attribute(out, "type", type);
    gt_markup_attribute(out, "message", first_line.data);
    fputc('>', out);
    write_cause(out, "", cause);
    fprintf(out, "</%s>\n", element);
    gt_buffer_close(&first_line);
}

static void write_finding(FILE *out, const char *label, const gt_cause *cause)
{
    write_cause(out, label, cause);
    gt_markup_print(out, " [%s]\n", cause->id);
}

static void write_details(FILE *out, const gt_case *result)
{
    static const char *const elements[] = {
        [GT_FAILED] = "failure", [GT_ERROR] = "error", [GT_SKIPPED] = "skipped"};
    if (result->status != GT_PASSED)
        write_verdict(out, elements[result->status], result->cause.id, &result->cause);
    else if (result->flaky)
        write_verdict(out, "flakyFailure", "flaky", &result->cause);
    if (result->output) {
        fputs("      <system-out>", out);
        gt_markup_text(out, result->output);
        fputs("</system-out>\n", out);
    }
    if (!result->findings.count && !result->accepted.count)
        return;
    fputs("      <system-err>", out);
    GT_EACH(const gt_finding, finding, result->findings)
        write_finding(out, finding->is_error ? "error: " : "warning: ", &finding->cause);
    GT_EACH(const gt_finding, finding, result->accepted)
        write_finding(out, "accepted: ", &finding->cause);
    fputs("</system-err>\n", out);
}

static void write_case(FILE *out, const gt_case *result, const char *classname)
{
    fputs("    <testcase", out);
    gt_markup_attribute(out, "classname", classname);
    gt_markup_attribute(out, "name", result->name);
    fprintf(out, " time=\"%.3f\"", result->seconds);
    if (result->status == GT_PASSED && !result->flaky && !result->output &&
        !result->findings.count && !result->accepted.count) {
        fputs("/>\n", out);
        return;
    }
    fputs(">\n", out);
    write_details(out, result);
    fputs("    </testcase>\n", out);
}

static void write_suite(FILE *out, gt_case *const *cases, size_t count)
{
    gt_totals totals = {0};
    for (size_t i = 0; i < count; i++)
        gt_totals_add(&totals, cases[i]);
    gt_buffer name = {0};
    if (cases[0]->platform)
        gt_buffer_printf(&name, "%s.", cases[0]->platform);
    gt_buffer_printf(&name, "%s.%s", cases[0]->target, cases[0]->device);

    fputs("  <testsuite", out);
    gt_markup_attribute(out, "name", name.data);
    write_totals(out, totals);
    fprintf(out, " skipped=\"%zu\" time=\"%.3f\">\n", totals.of[GT_SKIPPED], totals.seconds);
    for (size_t i = 0; i < count; i++)
        write_case(out, cases[i], name.data);
    fputs("  </testsuite>\n", out);
    gt_buffer_close(&name);
}

/* The format has no place for what belongs to the whole run, so it gets a suite without tests. */
static void write_accepted(FILE *out, const gt_results *results)
{
    if (!results->acceptances.count)
        return;
    gt_arena *arena = gt_arena_open();
    gt_strings gone = gt_accepted_gone(arena, results);
    gt_markup_print(out, "  <testsuite name=\"accepted findings\"");
    write_totals(out, (gt_totals){0});
    gt_markup_print(out, ">\n    <system-out>%s\n", gt_accepted_summary(arena, results));
    GT_EACH(const char *, entry, gone)
        gt_markup_print(out, "gone: %s\n", *entry);
    fputs("</system-out>\n  </testsuite>\n", out);
    gt_arena_close(arena);
}

void gt_write_junit(FILE *out, const void *context)
{
    const gt_results *results = context;
    gt_totals totals = {0};
    GT_EACH(gt_case *const, result, results->cases)
        gt_totals_add(&totals, *result);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"gputest\"", out);
    write_totals(out, totals);
    fprintf(out, " time=\"%.3f\">\n", results->seconds);
    for (size_t first = 0, end; first < results->cases.count; first = end) {
        end = gt_results_group_end(results, first);
        write_suite(out, results->cases.items + first, end - first);
    }
    write_accepted(out, results);
    fputs("</testsuites>\n", out);
}
