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
static void add_letters(gt_window *window, const gt_line *line)
{
    const uint8_t *text = (const uint8_t *)window->text;
    uint8_t *letters = window->letters, *joints = window->joints;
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
    window->letter_count = (uint32_t)count;
}

static void end_line(gt_window *window, bool is_cut)
{
    uint32_t start = window->open_start, end = window->length;
    bool is_rest = window->open_is_rest;
    window->open_is_rest = is_cut;
    window->open_start = end;
    if (start == end)
        return;
    gt_line *line = &window->lines[window->line_count++];
    *line = (gt_line){window->lines_before + 1, start, start, end, window->letter_count,
                      .is_rest = is_rest};
    if (!is_rest && end - start >= SHORTEST_PREFIXED)
        line->body += (uint32_t)gt_shapes_prefix(window->shapes, window->text + start, end - start);
    while (line->body + line->indent < end && window->text[line->body + line->indent] == ' ')
        line->indent++;
    if (!line->letter)
        window->joints[0] = GT_AFTER_SHORT;
    add_letters(window, line);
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

static void take_special(gt_window *window, uint8_t byte)
{
    if (byte == '\n' || byte == '\r') {
        window->escape = NO_ESCAPE;
        end_line(window, false);
        window->lines_before += byte == '\n';
    } else if (byte && (window->escape || byte == ESC)) {
        window->escape = next_escape(window->escape, byte);
    } else if (byte) { /* without its NULs, UTF-16 that has no byte order mark reads as ASCII */
        window->text[window->length++] = byte == '\t' ? '\t' : ' ';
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

bool gt_window_is_full(const gt_window *window)
{
    return window->open_start >= GT_WINDOW_BYTES || window->line_count == GT_WINDOW_LINES;
}

size_t gt_window_add(gt_window *window, const char *bytes, size_t length)
{
    size_t taken = 0;
    while (taken < length && !gt_window_is_full(window)) {
        size_t room = GT_LONGEST_LINE - (window->length - window->open_start),
               left = length - taken;
        size_t plain = window->escape ? 0 : plain_length(bytes + taken, left < room ? left : room);
        memcpy(window->text + window->length, bytes + taken, plain);
        window->length += (uint32_t)plain;
        taken += plain;
        if (plain == room)
            end_line(window, true);
        else if (taken < length)
            take_special(window, (uint8_t)bytes[taken++]);
    }
    return taken;
}

void gt_window_finish(gt_window *window)
{
    end_line(window, false);
}

void gt_window_clear(gt_window *window)
{
    window->length = window->letter_count = window->line_count = window->open_start = 0;
    window->lines_before = 0;
    window->open_is_rest = false;
    window->escape = NO_ESCAPE;
}

void gt_window_drop(gt_window *window, uint32_t line)
{
    uint32_t bytes = window->lines[line].start, letters = window->lines[line].letter;
    window->length -= bytes;
    window->open_start -= bytes;
    window->letter_count -= letters;
    window->line_count -= line;
    memmove(window->text, window->text + bytes, window->length);
    memmove(window->letters, window->letters + letters, window->letter_count);
    memmove(window->joints, window->joints + letters, window->letter_count + 1);
    memmove(window->lines, window->lines + line, window->line_count * sizeof *window->lines);
    for (gt_line *kept = window->lines; kept < window->lines + window->line_count; kept++) {
        kept->start -= bytes;
        kept->body -= bytes;
        kept->end -= bytes;
        kept->letter -= letters;
    }
}

uint32_t gt_window_tail(const gt_window *window, uint32_t bytes, uint32_t lines)
{
    uint32_t first = window->line_count;
    while (first && window->line_count - first < lines &&
           window->length - window->lines[first - 1].start <= bytes)
        first--;
    return first;
}

uint32_t gt_window_line_of(const gt_window *window, uint32_t letter, uint32_t near)
{
    while (window->lines[near].letter > letter)
        near--;
    while (near + 1 < window->line_count && window->lines[near + 1].letter <= letter)
        near++;
    return near;
}
