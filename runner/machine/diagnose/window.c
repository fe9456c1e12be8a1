#include "diagnose/window.h"

#include <string.h>

/* No terminal or log viewer wraps lines that are shorter. */
enum { NARROWEST_WRAP = 40, SHORTEST_PREFIXED = 8 };
enum { ESC = 0x1b, BELL = 0x07 };
enum { NO_ESCAPE, AFTER_ESC, IN_CSI, IN_OSC };

#define SAME(c) [c] = (c)
#define BOTH(c) SAME(c), [(c) - 'a' + 'A'] = (c)
const uint8_t gt_letter_of[256] = {
    BOTH('a'), BOTH('b'), BOTH('c'), BOTH('d'), BOTH('e'), BOTH('f'), BOTH('g'), BOTH('h'),
    BOTH('i'), BOTH('j'), BOTH('k'), BOTH('l'), BOTH('m'), BOTH('n'), BOTH('o'), BOTH('p'),
    BOTH('q'), BOTH('r'), BOTH('s'), BOTH('t'), BOTH('u'), BOTH('v'), BOTH('w'), BOTH('x'),
    BOTH('y'), BOTH('z'), SAME('0'), SAME('1'), SAME('2'), SAME('3'), SAME('4'), SAME('5'),
    SAME('6'), SAME('7'), SAME('8'), SAME('9'), SAME('_'), SAME('+'),
};

/* Every byte of a log passes through this loop, so it has no branch. */
static void add_letters(gt_page *page, const gt_line *line)
{
    const uint8_t *text = (const uint8_t *)page->text;
    uint8_t *letters = page->letters, *joints = page->joints;
    uint8_t first_joint = joints[line->letter], joint = GT_JOINED;
    size_t count = line->letter;
    for (size_t i = line->body, end = line->end; i < end; i++) {
        uint8_t letter = gt_letter_of[text[i]];
        letters[count] = letter;
        joints[count] = joint;
        joint = !letter;
        count += !joint;
    }
    joints[line->letter] = first_joint;
    joints[count] = line->end - line->start < NARROWEST_WRAP ? GT_AFTER_SHORT : GT_AFTER_LONG;
    page->letter_count = (uint32_t)count;
}

static void end_line(gt_page *page, bool is_cut)
{
    uint32_t start = page->open_start, end = page->length;
    bool is_rest = page->open_is_rest;
    page->open_is_rest = is_cut;
    page->open_start = end;
    if (start == end)
        return;
    gt_line *line = &page->lines[page->line_count++];
    *line = (gt_line){page->lines_before + 1, start, start, end, page->letter_count,
                      .is_rest = is_rest};
    if (!is_rest && end - start >= SHORTEST_PREFIXED)
        line->body += (uint32_t)gt_shapes_prefix(page->shapes, page->text + start, end - start);
    while (line->body + line->indent < end && page->text[line->body + line->indent] == ' ')
        line->indent++;
    if (!line->letter)
        page->joints[0] = GT_AFTER_SHORT;
    add_letters(page, line);
}

static uint8_t next_escape(uint8_t state, uint8_t byte)
{
    if (byte == ESC)
        return AFTER_ESC;
    if (state == IN_OSC)
        return byte == BELL ? NO_ESCAPE : IN_OSC;
    if (state == AFTER_ESC && (byte == '[' || byte == ']'))
        return byte == '[' ? IN_CSI : IN_OSC;
    return byte < (state == IN_CSI ? '@' : '0') ? state : NO_ESCAPE;
}

static void take_special(gt_page *page, uint8_t byte)
{
    if (byte == '\n' || byte == '\r') {
        page->escape = NO_ESCAPE;
        end_line(page, false);
        page->lines_before += byte == '\n';
    } else if (byte && (page->escape || byte == ESC)) {
        page->escape = next_escape(page->escape, byte);
    } else if (byte) { /* without its NULs, UTF-16 that has no byte order mark reads as ASCII */
        page->text[page->length++] = byte == '\t' ? '\t' : ' ';
    }
}

static size_t plain_length(const char *bytes, size_t length)
{
    const uint64_t ones = UINT64_MAX / 255;
    size_t count = 0;
    for (uint64_t word; count + sizeof word <= length; count += sizeof word) {
        memcpy(&word, bytes + count, sizeof word);
        if ((word - ones * ' ') & ~word & ones * 0x80) /* one of the eight is below ' ' */
            break;
    }
    while (count < length && (uint8_t)bytes[count] >= ' ')
        count++;
    return count;
}

bool gt_page_is_full(const gt_page *page)
{
    return page->open_start >= GT_PAGE_BYTES || page->line_count == GT_PAGE_LINES;
}

size_t gt_page_add(gt_page *page, const char *bytes, size_t length)
{
    size_t taken = 0;
    while (taken < length && !gt_page_is_full(page)) {
        size_t room = GT_LONGEST_LINE - (page->length - page->open_start), left = length - taken;
        size_t plain = page->escape ? 0 : plain_length(bytes + taken, left < room ? left : room);
        memcpy(page->text + page->length, bytes + taken, plain);
        page->length += (uint32_t)plain;
        taken += plain;
        if (plain == room)
            end_line(page, true);
        else if (taken < length)
            take_special(page, (uint8_t)bytes[taken++]);
    }
    return taken;
}

void gt_page_finish(gt_page *page)
{
    end_line(page, false);
}

void gt_page_clear(gt_page *page)
{
    page->length = page->letter_count = page->line_count = page->open_start = 0;
    page->lines_before = 0;
    page->open_is_rest = false;
    page->escape = NO_ESCAPE;
}

void gt_page_drop(gt_page *page, uint32_t line)
{
    uint32_t bytes = page->lines[line].start, letters = page->lines[line].letter;
    page->length -= bytes;
    page->open_start -= bytes;
    page->letter_count -= letters;
    page->line_count -= line;
    memmove(page->text, page->text + bytes, page->length);
    memmove(page->letters, page->letters + letters, page->letter_count);
    memmove(page->joints, page->joints + letters, page->letter_count + 1);
    memmove(page->lines, page->lines + line, page->line_count * sizeof *page->lines);
    for (gt_line *kept = page->lines; kept < page->lines + page->line_count; kept++) {
        kept->start -= bytes;
        kept->body -= bytes;
        kept->end -= bytes;
        kept->letter -= letters;
    }
}

uint32_t gt_page_tail(const gt_page *page, uint32_t bytes, uint32_t lines)
{
    uint32_t first = page->line_count;
    while (first && page->line_count - first < lines &&
           page->length - page->lines[first - 1].start <= bytes)
        first--;
    return first;
}

uint32_t gt_page_line_of(const gt_page *page, uint32_t letter, uint32_t near)
{
    while (page->lines[near].letter > letter)
        near--;
    while (near + 1 < page->line_count && page->lines[near + 1].letter <= letter)
        near++;
    return near;
}
