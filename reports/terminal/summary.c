#include "terminal/summary.h"

#include "base/text.h"
#include "base/units.h"
#include "text/accepted.h"

static void print_label(const gt_console *console, const char *label)
{
    gt_console_print(console, GT_BOLD, "%-10s", label);
}

static void print_gate(const gt_console *console, gt_gate gate, const char *reason, double min)
{
    if (gate == GT_GATE_NONE)
        return;
    print_label(console, "gate");
    if (gate == GT_GATE_NOT_JUDGED)
        gt_console_print(console, GT_WARN, "not judged: %s\n", reason);
    else if (gate == GT_GATE_PASSED)
        gt_console_print(console, GT_GOOD, "passed: the minimum is %g%%\n", min);
    else
        gt_console_print(console, GT_BAD, "FAILED: the minimum is %g%%\n", min);
}

static void print_left_out(const gt_console *console, gt_arena *arena, const char *lead,
                           gt_strings paths, const char *where)
{
    gt_strings shown = paths;
    shown.count = shown.count > 5 ? 5 : shown.count;
    if (shown.count)
        gt_console_print(console, GT_WARN, "%10s%s %s%s, which %s\n", "", lead,
                         gt_strings_join(arena, shown, ", "),
                         shown.count < paths.count ? " and more" : "", where);
}

static void print_unmeasured(const gt_console *console, gt_arena *arena, gt_strings paths)
{
    print_left_out(console, arena, "without", paths, "no device measured");
}

/* Such as "src/scan.cu:31-34, 40". */
static const char *describe_missed(gt_arena *arena, const gt_changed_file *file)
{
    gt_strings ranges = {0};
    const uint32_t *lines = file->missed.items;
    for (uint32_t first = 0, end = 1; first < file->missed.count; first = end++) {
        while (end < file->missed.count && lines[end] == lines[end - 1] + 1)
            end++;
        gt_strings_add(arena, &ranges,
                       end == first + 1 ? gt_format(arena, "%u", lines[first])
                                        : gt_format(arena, "%u-%u", lines[first], lines[end - 1]));
    }
    return gt_format(arena, "not run: %s:%s", file->path, gt_strings_join(arena, ranges, ", "));
}

static void print_unreached(const gt_console *console, gt_arena *arena,
                            const gt_changed_coverage *changed)
{
    gt_strings lines = {0};
    GT_EACH(const gt_changed_kernel, kernel, changed->unreached)
        gt_strings_add(arena, &lines,
                       gt_format(arena, "%s:%u: no test%s reached kernel '%s' on sim", kernel->path,
                                 kernel->first, changed->partial ? " of this selection" : "",
                                 kernel->name));
    if (lines.count)
        gt_console_block(console, GT_WARN, "          ", gt_strings_join(arena, lines, "\n"), 20,
                         true);
}

static void print_changed(const gt_console *console, gt_arena *arena, const gt_results *results)
{
    const gt_changed_coverage *changed = &results->coverage.changed;
    if (!changed->since)
        return;
    print_label(console, "changed");
    if (changed->totals.lines)
        gt_console_print(console, GT_PLAIN, "%.1f%%, %zu of %zu lines changed since %s\n",
                         gt_line_percent(changed->totals), changed->totals.covered,
                         changed->totals.lines, changed->since);
    else
        gt_console_print(console, GT_PLAIN, "no measured line has changed since %s\n",
                         changed->since);
    gt_strings missed = {0};
    GT_EACH(const gt_changed_file, file, changed->files) {
        if (file->missed.count)
            gt_strings_add(arena, &missed, describe_missed(arena, file));
    }
    if (missed.count)
        gt_console_block(console, GT_WARN, "          ", gt_strings_join(arena, missed, "\n"), 10,
                         true);
    if (results->shard.count <= 1) /* another may reach them */
        print_unreached(console, arena, changed);
    print_unmeasured(console, arena, changed->unmeasured);
    print_gate(console, changed->gate, changed->gate_reason, changed->min);
}

static void print_coverage(const gt_console *console, gt_arena *arena, const gt_coverage *coverage)
{
    gt_line_totals totals = gt_line_counts_totals(&coverage->merged);
    if (coverage->problem) {
        print_label(console, "coverage");
        gt_console_print(console, GT_WARN, "not measured: %s\n", coverage->problem);
    }
    if (coverage->devices.count || coverage->gate == GT_GATE_FAILED) {
        gt_strings parts = {0};
        GT_EACH(gt_line_counts *const, counts, coverage->devices)
            gt_strings_add(arena, &parts,
                           gt_format(arena, "%s %.1f%%", (*counts)->device,
                                     gt_line_percent(gt_line_counts_totals(*counts))));
        print_label(console, "coverage");
        if (totals.lines)
            gt_console_print(console, GT_PLAIN, "%.1f%%, %zu of %zu lines (%s)\n",
                             gt_line_percent(totals), totals.covered, totals.lines,
                             gt_strings_join(arena, parts, ", "));
        else
            gt_console_print(console, GT_WARN, "no line was measured\n");
    }
    print_unmeasured(console, arena, coverage->unmeasured);
    print_left_out(console, arena, "without the kernels of", gt_coverage_host_only(arena, coverage),
                   "sim did not measure");
    print_gate(console, coverage->gate, coverage->gate_reason, coverage->min);
}

/* The source front end passes some programs that a GPU or nvcc would not. */
static void print_engine(const gt_console *console, gt_arena *arena, const gt_results *results)
{
    enum { MAX_REASONS = 3 };
    size_t count = 0;
    gt_strings reasons = {0};
    GT_EACH(gt_case *const, each, results->cases) {
        if ((*each)->engine != GT_ENGINE_SOURCE || (*each)->status > GT_FAILED)
            continue;
        count++;
        gt_strings lines =
            gt_strings_split(arena, (*each)->engine_reason ? (*each)->engine_reason : "", "\n");
        for (uint32_t i = 0; i < lines.count && reasons.count <= MAX_REASONS; i++)
            gt_strings_add_new(arena, &reasons, lines.items[i]);
    }
    if (!count)
        return;
    print_label(console, "engine");
    gt_console_print(console, GT_WARN, "%zu case%s on sim ran through the source front end\n",
                     count, gt_text_plural(count));
    for (uint32_t i = 0; i < reasons.count; i++)
        gt_console_print(console, GT_PLAIN, "%10s%s\n", "",
                         i < MAX_REASONS ? reasons.items[i] : "results.json has more reasons");
    gt_console_print(console, GT_PLAIN,
                     "%10sit cannot see calls across execution spaces, a GPU's own arithmetic, or "
                     "inside Thrust and CUB\n",
                     "");
}

static void print_accepted(const gt_console *console, gt_arena *arena, const gt_results *results)
{
    enum { MAX_GONE = 10 };
    const char *summary = gt_accepted_summary(arena, results);
    if (!summary)
        return;
    print_label(console, "accepted");
    gt_console_print(console, GT_PLAIN, "%s\n", summary);
    gt_strings gone = gt_accepted_gone(arena, results);
    if (!gone.count)
        return;
    gt_console_block(console, GT_GOOD, "          gone: ", gt_strings_join(arena, gone, "\n"),
                     MAX_GONE, true);
    gt_console_print(console, GT_DIM, "%10s'gputest accept' takes what is gone out of the file\n",
                     "");
}

/* Says where things passed, so that a pass on `sim` is never taken for one on a GPU. */
static const char *describe_pass(gt_arena *arena, const gt_results *results)
{
    gt_strings devices = {0};
    bool on_gpu = false, gpu_matters = false;
    GT_EACH(gt_case *const, each, results->cases) {
        const gt_case *result = *each;
        bool is_gpu = gt_device_is_named(result->device, "cuda");
        gpu_matters |= is_gpu || gt_text_equal(result->device, "sim");
        if (result->status != GT_PASSED || gt_case_is_check(result))
            continue;
        on_gpu |= is_gpu;
        gt_strings_add_new(arena, &devices, result->device);
    }
    return gt_format(arena, "Passed%s%s.%s", devices.count ? " on " : "",
                     gt_strings_join(arena, devices, ", "),
                     gpu_matters && !on_gpu ? " Nothing ran on a GPU." : "");
}

const char *gt_summary_verdict(gt_arena *arena, const gt_results *results, gt_verdict verdict)
{
    if (verdict.code == GT_EXIT_OK && verdict.reason)
        return verdict.reason;
    if (verdict.code == GT_EXIT_OK)
        return results->unaffected ? results->unaffected : describe_pass(arena, results);
    const char *word = verdict.code == GT_EXIT_INTERRUPTED  ? "Interrupted"
                       : verdict.code == GT_EXIT_INCOMPLETE ? "Incomplete"
                       : verdict.code == GT_EXIT_USAGE      ? "Stopped"
                                                            : "Failed";
    return gt_format(arena, "%s%s%s.", word, verdict.reason ? ": " : "",
                     verdict.reason ? verdict.reason : "");
}

const char *gt_summary_totals(gt_arena *arena, const gt_results *results)
{
    gt_totals totals = gt_results_totals(results);
    return gt_format(arena, "%zu passed, %zu failed, %zu skipped", totals.of[GT_PASSED],
                     totals.of[GT_FAILED] + totals.of[GT_ERROR], totals.of[GT_SKIPPED]);
}

static void print_verdict(const gt_console *console, gt_arena *arena, const gt_results *results,
                          gt_verdict verdict)
{
    gt_console_print(console, verdict.code == GT_EXIT_OK ? GT_GOOD : GT_BAD, "%s",
                     gt_summary_verdict(arena, results, verdict));
    gt_console_print(console, GT_DIM, " (%s)\n", gt_format_duration(arena, results->seconds));
    gt_console_print(console, GT_PLAIN, "%s\n", gt_summary_totals(arena, results));
}

void gt_summary_print_details(const gt_console *console, const gt_results *results)
{
    gt_arena *arena = gt_arena_open();
    gt_problems_print(console, results);
    fputc('\n', console->out);
    print_engine(console, arena, results);
    print_accepted(console, arena, results);
    print_coverage(console, arena, &results->coverage);
    print_changed(console, arena, results);
    gt_arena_close(arena);
}

void gt_summary_print(const gt_console *console, const gt_results *results, gt_verdict verdict)
{
    gt_arena *arena = gt_arena_open();
    if (results->unaffected) {
        gt_console_print(console, GT_PLAIN, "%s\n", results->unaffected);
        if (results->coverage.changed.unmeasured.count || results->coverage.changed.unreached.count)
            print_changed(console, arena, results);
        gt_arena_close(arena);
        return;
    }
    gt_comparison_print(console, results);
    gt_table_print(console, results);
    gt_summary_print_details(console, results);
    if (results->reports_dir) {
        print_label(console, "reports");
        gt_console_print(console, GT_PLAIN, "%s\n\n", results->reports_dir);
    }
    print_verdict(console, arena, results, verdict);
    fflush(console->out);
    gt_arena_close(arena);
}
