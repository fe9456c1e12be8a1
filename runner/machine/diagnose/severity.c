#include "diagnose/severity.h"

enum { NARROWEST = 60, WIDEST = 250 };
/* How many lines away a line's heading, the start of its wrapped text, or its test's end may be. */
enum { HEADING_REACH = 80, WRAP_REACH = 12, TEST_REACH = 8 };
/* Shapes are tested on the start of a line, which bounds their cost. */
enum { SHAPE_BYTES = 600, ENDING_BYTES = 48 * 1024, ENDING_LINES = 600 };

static uint32_t width_of(const gt_line *line)
{
    return line->end - line->start;
}

static uint32_t body_size(const gt_line *line)
{
    return line->end - line->body;
}

gt_severities gt_severities_of(gt_window *window)
{
    uint32_t widest = 0, nearly = 0;
    for (uint32_t i = 0; i < window->line_count; i++)
        widest = width_of(&window->lines[i]) > widest ? width_of(&window->lines[i]) : widest;
    for (uint32_t i = 0; i < window->line_count; i++)
        nearly += width_of(&window->lines[i]) + 8 > widest;
    /* Of a log that is wrapped, several lines reach the margin and none passes it. */
    return (gt_severities){window,
                           widest >= NARROWEST && widest <= WIDEST && nearly > 1 ? widest : 0};
}

bool gt_line_has_shape(gt_window *window, uint32_t index, gt_shape shape)
{
    gt_line *line = &window->lines[index];
    uint8_t bit = shape < GT_SHAPE_GPU_FAILURE ? 1U << shape : 0;
    if (line->known_shapes & bit)
        return line->shapes & bit;
    uint32_t length = body_size(line) < SHAPE_BYTES ? body_size(line) : SHAPE_BYTES;
    bool has = gt_shapes_match(window->shapes, shape, window->text + line->body, length);
    if (!has && shape == GT_SHAPE_WARNING) /* a prefix may hold the level of its message */
        has = gt_shapes_match(window->shapes, shape, window->text + line->start,
                              line->body - line->start);
    line->known_shapes |= bit;
    line->shapes |= has ? bit : 0;
    return has;
}

bool gt_line_is_continuation(const gt_severities *severities, uint32_t index)
{
    gt_window *window = severities->window;
    const gt_line *line = &window->lines[index];
    if (!index || line->is_rest || !severities->wrap_width)
        return index && line->is_rest;
    uint32_t word = line->indent;
    while (word < body_size(line) && window->text[line->body + word] != ' ')
        word++;
    return width_of(line - 1) >= NARROWEST / 2 &&
           width_of(line - 1) + word >= severities->wrap_width &&
           line->number == line[-1].number + 1 &&
           !gt_line_has_shape(window, index, GT_SHAPE_FAILURE);
}

static gt_severity own_severity(gt_window *window, uint32_t line)
{
    if (window->lines[line].severity)
        return window->lines[line].severity;
    if (gt_line_has_shape(window, line, GT_SHAPE_PASSING) ||
        gt_line_has_shape(window, line, GT_SHAPE_SOURCE))
        return GT_SEVERITY_IGNORED;
    return gt_line_has_shape(window, line, GT_SHAPE_WARNING) ? GT_SEVERITY_WARNING
                                                             : GT_SEVERITY_NORMAL;
}

/* What is indented under source is source, and what is indented under a warning is its text. */
static gt_severity severity_of_headings(gt_window *window, uint32_t line)
{
    uint32_t indent = window->lines[line].indent;
    bool is_nearest = true;
    for (uint32_t above = line; indent && above-- > 0 && line - above < HEADING_REACH;) {
        const gt_line *heading = &window->lines[above];
        if (heading->indent >= indent || heading->indent == body_size(heading))
            continue;
        if (heading->indent && gt_line_has_shape(window, above, GT_SHAPE_SOURCE))
            return GT_SEVERITY_IGNORED;
        if (is_nearest && gt_line_has_shape(window, above, GT_SHAPE_WARNING) &&
            !gt_line_has_shape(window, line, GT_SHAPE_FAILURE))
            return GT_SEVERITY_WARNING;
        indent = heading->indent;
        is_nearest = false;
    }
    return GT_SEVERITY_NORMAL;
}

static bool is_in_passed_test(gt_window *window, uint32_t line)
{
    for (uint32_t below = line + 1; below < window->line_count && below - line <= TEST_REACH;
         below++) {
        if (gt_line_has_shape(window, below, GT_SHAPE_TEST_START))
            return false;
        if (gt_line_has_shape(window, below, GT_SHAPE_TEST_PASSED))
            return true;
    }
    return false;
}

gt_severity gt_severity_of(const gt_severities *severities, uint32_t line)
{
    gt_window *window = severities->window;
    if (window->lines[line].severity)
        return window->lines[line].severity;
    gt_severity severity = own_severity(window, line);
    for (uint32_t part = line; severity == GT_SEVERITY_NORMAL && line - part < WRAP_REACH &&
                               !window->lines[part].is_rest &&
                               gt_line_is_continuation(severities, part);)
        severity = own_severity(window, --part);
    if (severity == GT_SEVERITY_NORMAL)
        severity = severity_of_headings(window, line);
    if (severity == GT_SEVERITY_NORMAL && is_in_passed_test(window, line))
        severity = GT_SEVERITY_IGNORED;
    window->lines[line].severity = (uint8_t)severity;
    return severity;
}

gt_log_ending gt_log_ending_of(const gt_severities *severities)
{
    gt_window *window = severities->window;
    gt_log_ending outcome = {0};
    for (uint32_t i = gt_window_tail(window, ENDING_BYTES, ENDING_LINES); i < window->line_count;
         i++) {
        bool is_of_gpu =
            window->lines[i].is_symptom || gt_line_has_shape(window, i, GT_SHAPE_GPU_FAILURE);
        bool is_aftermath = gt_line_has_shape(window, i, GT_SHAPE_AFTERMATH);
        bool is_failure =
            is_of_gpu || is_aftermath || gt_line_has_shape(window, i, GT_SHAPE_FAILURE);
        if (is_failure && gt_severity_of(severities, i) == GT_SEVERITY_NORMAL) {
            outcome.success = false;
            outcome.gpu_failure |= is_of_gpu;
            outcome.other_failure |= !is_of_gpu && !is_aftermath && !window->lines[i].has_evidence;
        } else if (gt_line_has_shape(window, i, GT_SHAPE_SUCCESS)) {
            outcome.success = true;
        } else if (window->lines[i].has_evidence &&
                   gt_severity_of(severities, i) == GT_SEVERITY_NORMAL) {
            outcome.success = false;
        }
    }
    return outcome;
}
