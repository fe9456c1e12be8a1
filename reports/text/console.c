#include "text/console.h"

#include "base/utf8.h"
#include "platform/system.h"
#include "text/workflow.h"

#include <string.h>

static bool has_utf8_locale(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < GT_COUNT(variables); i++) {
        const char *locale = gt_system_getenv(variables[i]);
        if (locale)
            return strstr(locale, "UTF-8") || strstr(locale, "utf8") || strstr(locale, "utf-8");
    }
    return false;
}

gt_console gt_console_open(FILE *out)
{
    int width = gt_system_terminal_width(out);
    return (gt_console){out, width, width && !gt_system_getenv("NO_COLOR"),
                        width && has_utf8_locale(), gt_workflow_is_running()};
}

void gt_console_print(const gt_console *console, gt_style style, const char *format, ...)
{
    static const char *const codes[] = {
        [GT_BOLD] = "1", [GT_DIM] = "2", [GT_GOOD] = "32", [GT_BAD] = "1;31", [GT_WARN] = "33"};
    gt_buffer text = {0}, clean = {0};
    va_list args;
    va_start(args, format);
    gt_buffer_vprintf(&text, format, args);
    va_end(args);
    gt_utf8_clean(&clean, text.data, text.length);
    gt_buffer_clear(&text);
    if (console->is_workflow_log)
        gt_workflow_defuse(&text, gt_buffer_text(&clean));
    const char *shown = gt_buffer_text(console->is_workflow_log ? &text : &clean);
    if (console->colour && style != GT_PLAIN)
        fprintf(console->out, "\033[%sm%s\033[0m", codes[style], shown);
    else
        fputs(shown, console->out);
    gt_buffer_close(&text);
    gt_buffer_close(&clean);
}

void gt_console_block(const gt_console *console, gt_style style, const char *lead, const char *text,
                      size_t most, bool keep_start)
{
    enum { LONGEST_LINE = 400 };
    gt_arena *arena = gt_arena_open();
    gt_strings lines = gt_strings_split(arena, gt_utf8_cleaned(arena, text), "\n");
    size_t hidden = lines.count > most + 1 ? lines.count - most : 0;
    size_t first_hidden = keep_start ? most : most / 4;
    for (size_t i = 0; i < lines.count; i++) {
        if (hidden && i == first_hidden) {
            gt_console_print(console, GT_DIM, "%s... %zu more lines", lead, hidden);
            i += hidden - 1;
        } else {
            size_t shown = gt_utf8_prefix(lines.items[i], LONGEST_LINE);
            gt_console_print(console, style, "%s%.*s%s", lead, (int)shown, lines.items[i],
                             lines.items[i][shown] ? "..." : "");
        }
        fputc('\n', console->out);
    }
    gt_arena_close(arena);
}

void gt_console_error(const gt_console *console, const gt_error *err)
{
    gt_buffer text = {0};
    gt_error_describe(&text, err, "gputest");
    gt_console_print(console, GT_PLAIN, "%s", text.data);
    gt_buffer_close(&text);
}

const char *gt_console_symbol(const gt_console *console, gt_status status)
{
    static const char *const signs[] = {
        [GT_PASSED] = "✓ ", [GT_FAILED] = "✗ ", [GT_ERROR] = "✗ ", [GT_SKIPPED] = "- "};
    return console->symbols ? signs[status] : "";
}

const char *gt_console_totals(gt_arena *arena, const gt_console *console, gt_totals totals,
                              gt_style *style)
{
    size_t passed = totals.of[GT_PASSED], skipped = totals.of[GT_SKIPPED];
    size_t bad = totals.all - passed - skipped;
    gt_status status = totals.of[GT_FAILED] ? GT_FAILED
                       : bad                ? GT_ERROR
                       : passed             ? GT_PASSED
                                            : GT_SKIPPED;
    const char *sign = gt_console_symbol(console, status);
    *style = bad ? GT_BAD : passed && !totals.flaky ? GT_GOOD : GT_WARN;

    gt_buffer text = {0};
    if (totals.all == 1 || status == GT_SKIPPED)
        gt_buffer_printf(&text, "%s%s", sign,
                         status == GT_FAILED  ? "FAILED"
                         : status == GT_ERROR ? "ERROR"
                                              : gt_status_names[status]);
    else if (bad)
        gt_buffer_printf(&text, "%s%zu of %zu FAILED", sign, bad, totals.all);
    else
        gt_buffer_printf(&text, "%s%zu passed", sign, passed);
    if (status == GT_PASSED && skipped)
        gt_buffer_printf(&text, ", %zu skipped", skipped);
    if (totals.flaky)
        gt_buffer_puts(&text, ", flaky");
    return gt_buffer_finish(&text, arena);
}
