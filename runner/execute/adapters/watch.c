#include "adapters/watch.h"

#include "base/buffer.h"
#include "config/pattern.h"

#include <stdlib.h>
#include <string.h>

/* Output is searched a window at a time. Windows overlap, so a match may span that many bytes. */
enum { WINDOW = 256 * 1024, OVERLAP = 8 * 1024, LONGEST_QUOTE = 200 };

struct gt_watch {
    const gt_output_rule *rule;
    gt_buffer window, failure;
    bool passed;
    gt_pattern *patterns[]; /* those for `fail`, then those for `pass` */
};

static uint32_t pattern_count(const gt_output_rule *rule)
{
    return rule->fail.count + rule->pass.count;
}

static gt_word expression(const gt_output_rule *rule, uint32_t i)
{
    return i < rule->fail.count ? rule->fail.items[i] : rule->pass.items[i - rule->fail.count];
}

gt_watch *gt_watch_open(const gt_output_rule *rule)
{
    if (!rule)
        return NULL;
    gt_watch *watch = gt_alloc(sizeof *watch + pattern_count(rule) * sizeof *watch->patterns);
    watch->rule = rule;
    /* The loader has compiled each already, so none fails here. */
    for (uint32_t i = 0; i < pattern_count(rule); i++)
        watch->patterns[i] = gt_pattern_open(expression(rule, i), &(gt_error){0});
    return watch;
}

static size_t line_start(const char *text, size_t at, size_t most)
{
    size_t start = at;
    while (start > 0 && text[start - 1] != '\n' && at - start < most)
        start--;
    return start;
}

static void search(gt_watch *watch, size_t length)
{
    const char *text = gt_buffer_text(&watch->window);
    for (uint32_t i = 0; i < pattern_count(watch->rule) && !watch->failure.length; i++) {
        size_t at = 0;
        const char *written = expression(watch->rule, i).text;
        gt_pattern_result result = gt_pattern_find(watch->patterns[i], text, length, &at);
        if (result == GT_PATTERN_GAVE_UP) {
            gt_buffer_printf(&watch->failure, "searching its output for '%s' is too costly",
                             written);
        } else if (result == GT_PATTERN_FOUND && i >= watch->rule->fail.count) {
            watch->passed = true;
        } else if (result == GT_PATTERN_FOUND) {
            const char *line = text + line_start(text, at, LONGEST_QUOTE / 2);
            size_t shown = strcspn(line, "\r\n");
            gt_buffer_printf(&watch->failure, "its output matches the fail pattern '%s': %.*s",
                             written, (int)(shown < LONGEST_QUOTE ? shown : LONGEST_QUOTE), line);
        }
    }
}

void gt_watch_add(gt_watch *watch, const char *bytes, size_t length)
{
    if (!watch)
        return;
    gt_buffer *window = &watch->window;
    gt_buffer_add(window, bytes, length);
    if (window->length < WINDOW)
        return;
    /* Cut between lines where there are any, or '^' and '$' would match inside one. */
    size_t end = line_start(window->data, window->length, OVERLAP);
    search(watch, end);
    gt_buffer_drop(window, line_start(window->data, end - OVERLAP, OVERLAP));
}

gt_output_faults gt_watch_close(gt_watch *watch, gt_arena *arena, bool needs_pass)
{
    gt_output_faults faults = {0};
    if (!watch)
        return faults;
    search(watch, watch->window.length);
    if (watch->failure.length)
        faults.failure = gt_buffer_finish(&watch->failure, arena);
    else if (needs_pass && !watch->passed && watch->rule->pass.count)
        faults.omission = gt_format(arena, "its output does not match the pass pattern '%s'",
                                    watch->rule->pass.items[0].text);
    for (uint32_t i = 0; i < pattern_count(watch->rule); i++)
        gt_pattern_close(watch->patterns[i]);
    gt_buffer_close(&watch->window);
    free(watch);
    return faults;
}
