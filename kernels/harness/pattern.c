#include "harness/pattern.h"

static void start_run(gt_harness_pattern *pattern, size_t index)
{
    size_t length = pattern->last + 1 - pattern->run_start, period = index - pattern->run_start;
    if (pattern->runs == 1) {
        pattern->run_length = length;
        pattern->period = period;
    } else if (pattern->runs) {
        pattern->is_irregular |= length != pattern->run_length || period != pattern->period;
    }
    pattern->runs++;
    pattern->run_start = index;
}

void gt_harness_pattern_add(gt_harness_pattern *pattern, size_t index)
{
    if (pattern->count && index == pattern->last)
        return;
    if (!pattern->count)
        pattern->first = index;
    if (!pattern->count || index != pattern->last + 1)
        start_run(pattern, index);
    pattern->last = index;
    pattern->count++;
}

static void describe_one_run(const gt_harness_pattern *pattern, size_t total,
                             gt_harness_message *message)
{
    const char *end = pattern->first == 0 ? "first" : pattern->last + 1 == total ? "last" : NULL;
    if (end && pattern->count == 1)
        gt_harness_message_add(message, " (only the %s element)", end);
    else if (end)
        gt_harness_message_add(message, " (only the %s %zu elements)", end, pattern->count);
    else if (pattern->count > 1)
        gt_harness_message_add(message, " (only elements %zu to %zu)", pattern->first,
                               pattern->last);
}

/* The end of the buffer may cut the last run short. */
static bool is_periodic(const gt_harness_pattern *pattern, size_t total)
{
    size_t length = pattern->last + 1 - pattern->run_start;
    return pattern->runs >= 3 && !pattern->is_irregular &&
           (length == pattern->run_length ||
            (length < pattern->run_length && pattern->last + 1 == total));
}

void gt_harness_pattern_describe(const gt_harness_pattern *pattern, size_t total,
                                 gt_harness_message *message)
{
    if (!pattern->count || pattern->count == total)
        return;
    if (pattern->runs == 1)
        describe_one_run(pattern, total, message);
    else if (is_periodic(pattern, total))
        gt_harness_message_add(message, " (only %zu in every %zu, from element %zu)",
                               pattern->run_length, pattern->period, pattern->first);
    else if (pattern->runs == 2 && pattern->first == 0 && pattern->last + 1 == total)
        gt_harness_message_add(message, " (only the first %zu and the last %zu)",
                               pattern->run_length, total - pattern->run_start);
    else if (pattern->count > 2 && pattern->last - pattern->first < total / 2)
        gt_harness_message_add(message, " (all between elements %zu and %zu)", pattern->first,
                               pattern->last);
}
