#include "layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    GCDA_MAGIC = 0x67636461,
    TAG_FUNCTION = 0x01000000,
    TAG_ARC_COUNTS = 0x01a10000,
    VERSION_12 = 'B' << 24 | '2' << 16, /* from which on lengths are in bytes */
    MOST_COUNTERS = 1 << 26,
};

static bool skip(const char **at, char expected)
{
    bool found = **at == expected;
    *at += found;
    return found;
}

static bool read_number(const char **at, uint32_t *number)
{
    char *end;
    if (!isdigit((unsigned char)**at))
        return false;
    *number = (uint32_t)strtoul(*at, &end, 10);
    *at = end;
    return true;
}

static size_t hex_length(const char *text)
{
    return strspn(text, "0123456789abcdef") / 2;
}

/* The bytes are followed by `room` zeros. NULL if there are none. */
static void *read_hex(const char **at, size_t room)
{
    size_t length = hex_length(*at);
    char *bytes = length ? calloc(length + room, 1) : NULL;
    for (size_t i = 0; bytes && i < length; i++, *at += 2)
        bytes[i] = (char)strtoul((char[]){(*at)[0], (*at)[1], '\0'}, NULL, 16);
    return bytes;
}

/* Reads "COUNTERS PATH ". */
static bool read_size_and_path(gt_sim_count_layout *layout, const char **at)
{
    uint32_t counters;
    if (!read_number(at, &counters) || !skip(at, ' ') || counters > MOST_COUNTERS)
        return false;
    layout->counters = counters;
    layout->path = read_hex(at, 1);
    return layout->path && skip(at, ' ');
}

static size_t count_of(const char *text, char wanted)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

static void put(gt_sim_count_layout *layout, uint32_t word)
{
    layout->blank[layout->words++] = word;
}

static bool read_arc(gt_sim_count_layout *layout, const char **at)
{
    while (skip(at, '+')) {
        gt_sim_count_term *term = &layout->terms[layout->term_count++];
        term->word = (uint32_t)layout->words;
        if (!read_number(at, &term->counter) || term->counter >= layout->counters ||
            !skip(at, '*') || !read_number(at, &term->factor))
            return false;
    }
    layout->words += 2;
    return skip(at, ',');
}

/* Functions are numbered from 1, and have no checksums. */
static bool read_functions(gt_sim_count_layout *layout, const char *at, uint32_t word_length)
{
    for (uint32_t number = 1; *at; number++) {
        put(layout, TAG_FUNCTION);
        put(layout, 3 * word_length);
        put(layout, number);
        layout->words += 2;
        put(layout, TAG_ARC_COUNTS);
        size_t length_word = layout->words++;
        while (!skip(&at, ';')) {
            if (!read_arc(layout, &at))
                return false;
        }
        layout->blank[length_word] = (uint32_t)(layout->words - length_word - 1) * word_length;
    }
    return true;
}

static bool read_gcda_form(gt_sim_count_layout *layout, const char *text)
{
    uint32_t version, stamp;
    if (!read_number(&text, &version) || !skip(&text, ' ') || !read_number(&text, &stamp) ||
        !skip(&text, ' ') || !read_size_and_path(layout, &text))
        return false;
    layout->terms = calloc(count_of(text, '+') + 1, sizeof *layout->terms);
    layout->blank =
        calloc(4 + 7 * (count_of(text, ';') + 1) + 2 * count_of(text, ','), sizeof(uint32_t));
    if (!layout->terms || !layout->blank)
        return false;
    put(layout, GCDA_MAGIC);
    put(layout, version);
    put(layout, stamp);
    layout->header_words = layout->words += version >= VERSION_12;
    bool ok = read_functions(layout, text, version >= VERSION_12 ? 4 : 1);
    layout->words += 2; /* an empty record ends the file */
    return ok;
}

static bool read_lines_form(gt_sim_count_layout *layout, const char *text)
{
    if (!read_size_and_path(layout, &text) || hex_length(text) % sizeof(uint32_t))
        return false;
    layout->header_words = layout->words = hex_length(text) / sizeof(uint32_t);
    layout->blank = read_hex(&text, layout->counters * sizeof(uint64_t));
    layout->terms = calloc(layout->counters + 1, sizeof *layout->terms);
    for (uint32_t i = 0; layout->terms && i < layout->counters; i++, layout->words += 2)
        layout->terms[layout->term_count++] = (gt_sim_count_term){(uint32_t)layout->words, i, 1};
    return layout->blank && layout->terms;
}

bool gt_sim_count_layout_open(gt_sim_count_layout *layout, const char *text)
{
    static const char lines[] = "lines ";
    *layout = (gt_sim_count_layout){0};
    bool ok = strncmp(text, lines, strlen(lines)) == 0
                  ? read_lines_form(layout, text + strlen(lines))
                  : read_gcda_form(layout, text);
    if (!ok)
        gt_sim_count_layout_close(layout);
    return ok;
}

void gt_sim_count_layout_close(gt_sim_count_layout *layout)
{
    free(layout->path);
    free(layout->terms);
    free(layout->blank);
    *layout = (gt_sim_count_layout){0};
}

void gt_sim_count_layout_add(const gt_sim_count_layout *layout, const uint64_t *counts,
                             uint32_t *file)
{
    for (size_t i = 0; i < layout->term_count; i++) {
        gt_sim_count_term term = layout->terms[i];
        uint32_t *words = file + term.word;
        uint64_t sum = (words[0] | (uint64_t)words[1] << 32) + counts[term.counter] * term.factor;
        words[0] = (uint32_t)sum;
        words[1] = (uint32_t)(sum >> 32);
    }
}
