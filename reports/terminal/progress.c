#include "terminal/progress.h"

#include "base/text.h"
#include "base/units.h"
#include "base/utf8.h"

#include <string.h>

void gt_progress_end(gt_progress *progress)
{
    if (progress->has_status_line)
        fputs("\r\033[K", progress->console.out);
    progress->has_status_line = false;
    fflush(progress->console.out);
}

static void draw(gt_progress *progress, gt_arena *arena, const char *text)
{
    /* A line that wraps could not be erased. Any character may be two columns wide. */
    text = gt_text_replace(arena, gt_utf8_cleaned(arena, text), "\n", " ");
    int room = progress->console.width - 1 - (int)(strlen(text) - gt_utf8_count(text)) / 2;
    fputc('\r', progress->console.out);
    gt_console_print(&progress->console, GT_DIM, "%.*s",
                     (int)gt_utf8_prefix(text, room > 0 ? (size_t)room : 0), text);
    fputs("\033[K", progress->console.out);
    progress->has_status_line = true;
}

static const char *describe_unmet(const gt_case *check)
{
    const char *id = check->cause.id;
    bool absent =
        strstr(check->cause.message, "not on PATH") || strstr(check->cause.message, "not found");
    return gt_text_equal(id, GT_CAUSE_NOT_RUN)                ? "not for this OS"
           : gt_text_equal(id, GT_CAUSE_VERSION_OUT_OF_RANGE) ? "wrong version"
           : gt_text_equal(id, GT_CAUSE_FRAMEWORK_CPU_ONLY)   ? "is CPU only"
           : absent                                           ? "not found"
                                                              : "does not work";
}

static void print_checks(const gt_console *console, gt_cases checks)
{
    gt_console_print(console, GT_BOLD, "checks");
    for (uint32_t i = 0; i < checks.count; i++) {
        const gt_case *check = checks.items[i];
        const char *sign = gt_console_symbol(console, check->status);
        fputs(console->symbols ? "  " : i ? ", " : ": ", console->out);
        if (check->status == GT_PASSED)
            gt_console_print(console, GT_GOOD, "%s%s", sign, check->cause.message);
        else
            gt_console_print(console, check->status == GT_SKIPPED ? GT_DIM : GT_BAD, "%s%s %s%s",
                             sign, check->name, describe_unmet(check),
                             check->status == GT_SKIPPED ? "" : " (required)");
    }
    fputc('\n', console->out);
}

static void show_finished(gt_progress *progress, gt_arena *arena, const gt_event *event)
{
    gt_totals totals = {0};
    GT_EACH(gt_case *const, result, event->cases)
        gt_totals_add(&totals, *result);
    progress->failures += totals.of[GT_FAILED] + totals.of[GT_ERROR];
    if (progress->console.width || !totals.all)
        return;
    gt_style style;
    gt_console_print(&progress->console, GT_PLAIN, "[%zu/%zu] %s on %s: %s (%s)\n", event->done,
                     event->total, event->text, event->device,
                     gt_console_totals(arena, &progress->console, totals, &style),
                     gt_format_duration(arena, totals.seconds));
}

static const char *status_text(const gt_progress *progress, gt_arena *arena, const gt_event *event)
{
    if (event->kind == GT_EVENT_BUILDING)
        return gt_format(arena, "building [%zu/%zu] %s", event->done, event->total, event->text);
    if (event->kind != GT_EVENT_STARTED)
        return event->text;
    return gt_format(arena, "running [%zu/%zu] %s on %s%s", event->done + 1, event->total,
                     event->text, event->device,
                     progress->failures ? gt_format(arena, "; %zu failed", progress->failures)
                                        : "");
}

void gt_progress_on_event(void *context, const gt_event *event)
{
    gt_progress *progress = context;
    gt_arena *arena = gt_arena_open();
    bool is_line = event->kind == GT_EVENT_NOTICE ||
                   (event->kind == GT_EVENT_BUILDING && !progress->console.width);
    if (event->kind == GT_EVENT_FINISHED) {
        show_finished(progress, arena, event);
    } else if (event->kind == GT_EVENT_CHECKED) {
        gt_progress_end(progress);
        if (event->cases.count)
            print_checks(&progress->console, event->cases);
    } else if (is_line) {
        gt_progress_end(progress);
        gt_console_print(&progress->console, GT_PLAIN, "%s\n", status_text(progress, arena, event));
    } else if (progress->console.width) {
        draw(progress, arena, status_text(progress, arena, event));
    }
    fflush(progress->console.out);
    gt_arena_close(arena);
}
