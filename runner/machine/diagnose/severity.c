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

gt_tones gt_tones_of(gt_page *page)
{
    uint32_t widest = 0, nearly = 0;
    for (uint32_t i = 0; i < page->line_count; i++)
        widest = width_of(&page->lines[i]) > widest ? width_of(&page->lines[i]) : widest;
    for (uint32_t i = 0; i < page->line_count; i++)
        nearly += width_of(&page->lines[i]) + 8 > widest;
    /* Of a log that is wrapped, several lines reach the margin and none passes it. */
    return (gt_tones){page, widest >= NARROWEST && widest <= WIDEST && nearly > 1 ? widest : 0};
}

bool gt_line_has_shape(gt_page *page, uint32_t index, gt_shape shape)
{
    gt_line *line = &page->lines[index];
    uint8_t bit = shape < GT_SHAPE_GPU_FAILURE ? 1U << shape : 0;
    if (line->known_shapes & bit)
        return line->shapes & bit;
    uint32_t length = body_size(line) < SHAPE_BYTES ? body_size(line) : SHAPE_BYTES;
    bool has = gt_shapes_match(page->shapes, shape, page->text + line->body, length);
    if (!has && shape == GT_SHAPE_WARNING) /* a prefix may hold the level of its message */
        has = gt_shapes_match(page->shapes, shape, page->text + line->start,
                              line->body - line->start);
    line->known_shapes |= bit;
    line->shapes |= has ? bit : 0;
    return has;
}

bool gt_tone_is_continued(const gt_tones *tones, uint32_t index)
{
    gt_page *page = tones->page;
    const gt_line *line = &page->lines[index];
    if (!index || line->is_rest || !tones->wrap_width)
        return index && line->is_rest;
    uint32_t word = line->indent;
    while (word < body_size(line) && page->text[line->body + word] != ' ')
        word++;
    return width_of(line - 1) >= NARROWEST / 2 && width_of(line - 1) + word >= tones->wrap_width &&
           line->number == line[-1].number + 1 && !gt_line_has_shape(page, index, GT_SHAPE_FAILURE);
}

static gt_tone own_tone(gt_page *page, uint32_t line)
{
    if (page->lines[line].tone)
        return page->lines[line].tone;
    if (gt_line_has_shape(page, line, GT_SHAPE_PASSING) ||
        gt_line_has_shape(page, line, GT_SHAPE_SOURCE))
        return GT_TONE_IDLE;
    return gt_line_has_shape(page, line, GT_SHAPE_WARNING) ? GT_TONE_WARNING : GT_TONE_PLAIN;
}

/* What is indented under source is source, and what is indented under a warning is its text. */
static gt_tone tone_of_headings(gt_page *page, uint32_t line)
{
    uint32_t indent = page->lines[line].indent;
    bool is_nearest = true;
    for (uint32_t above = line; indent && above-- > 0 && line - above < HEADING_REACH;) {
        const gt_line *heading = &page->lines[above];
        if (heading->indent >= indent || heading->indent == body_size(heading))
            continue;
        if (heading->indent && gt_line_has_shape(page, above, GT_SHAPE_SOURCE))
            return GT_TONE_IDLE;
        if (is_nearest && gt_line_has_shape(page, above, GT_SHAPE_WARNING) &&
            !gt_line_has_shape(page, line, GT_SHAPE_FAILURE))
            return GT_TONE_WARNING;
        indent = heading->indent;
        is_nearest = false;
    }
    return GT_TONE_PLAIN;
}

static bool is_in_passed_test(gt_page *page, uint32_t line)
{
    for (uint32_t below = line + 1; below < page->line_count && below - line <= TEST_REACH;
         below++) {
        if (gt_line_has_shape(page, below, GT_SHAPE_TEST_START))
            return false;
        if (gt_line_has_shape(page, below, GT_SHAPE_TEST_PASSED))
            return true;
    }
    return false;
}

gt_tone gt_tone_of(const gt_tones *tones, uint32_t line)
{
    gt_page *page = tones->page;
    if (page->lines[line].tone)
        return page->lines[line].tone;
    gt_tone tone = own_tone(page, line);
    for (uint32_t part = line; tone == GT_TONE_PLAIN && line - part < WRAP_REACH &&
                               !page->lines[part].is_rest && gt_tone_is_continued(tones, part);)
        tone = own_tone(page, --part);
    if (tone == GT_TONE_PLAIN)
        tone = tone_of_headings(page, line);
    if (tone == GT_TONE_PLAIN && is_in_passed_test(page, line))
        tone = GT_TONE_IDLE;
    page->lines[line].tone = (uint8_t)tone;
    return tone;
}

gt_log_ending gt_tone_outcome(const gt_tones *tones)
{
    gt_page *page = tones->page;
    gt_log_ending outcome = {0};
    for (uint32_t i = gt_page_tail(page, ENDING_BYTES, ENDING_LINES); i < page->line_count; i++) {
        bool is_of_gpu =
            page->lines[i].is_symptom || gt_line_has_shape(page, i, GT_SHAPE_GPU_FAILURE);
        bool is_aftermath = gt_line_has_shape(page, i, GT_SHAPE_AFTERMATH);
        bool is_failure = is_of_gpu || is_aftermath || gt_line_has_shape(page, i, GT_SHAPE_FAILURE);
        if (is_failure && gt_tone_of(tones, i) == GT_TONE_PLAIN) {
            outcome.success = false;
            outcome.gpu_failure |= is_of_gpu;
            outcome.other_failure |= !is_of_gpu && !is_aftermath && !page->lines[i].has_evidence;
        } else if (gt_line_has_shape(page, i, GT_SHAPE_SUCCESS)) {
            outcome.success = true;
        } else if (page->lines[i].has_evidence && gt_tone_of(tones, i) == GT_TONE_PLAIN) {
            outcome.success = false;
        }
    }
    return outcome;
}
