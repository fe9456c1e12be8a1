#include "base/utf8.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const char replacement[] = "\xef\xbf\xbd";

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Returns the size of the character at `bytes`, or 0 if it is not valid. */
static size_t decode(const char *bytes, size_t length, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)bytes[0];
    *code = lead;
    if (lead < 0x80)
        return 1;
    size_t size = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 0;
    if (!size || size > length)
        return 0;
    *code = lead & (0xffU >> (size + 1));
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(bytes[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)bytes[i] & 0x3f);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < smallest[size] || *code > 0x10ffff || surrogate ? 0 : size;
}

void gt_utf8_repair(gt_buffer *out, const char *bytes, size_t length)
{
    size_t copied = 0;
    for (size_t i = 0; i < length;) {
        uint32_t code;
        size_t size = decode(bytes + i, length - i, &code);
        if (!size) {
            gt_buffer_add(out, bytes + copied, i - copied);
            gt_buffer_puts(out, replacement);
            copied = ++i;
        }
        i += size;
    }
    gt_buffer_add(out, bytes + copied, length - copied);
}

/* The size of the "ESC [ parameters letter" sequence at `bytes`, or 0. */
static size_t escape_size(const char *bytes, size_t length)
{
    if (length < 3 || bytes[0] != '\033' || bytes[1] != '[')
        return 0;
    size_t i = 2;
    while (i < length && bytes[i] >= 0x20 && bytes[i] <= 0x3f)
        i++;
    return i < length && bytes[i] >= 0x40 && bytes[i] <= 0x7e ? i + 1 : 0;
}

static bool is_printable(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    return code == '\n' || code == '\t' || !(control || code == 0xfffe || code == 0xffff);
}

void gt_utf8_clean(gt_buffer *out, const char *bytes, size_t length)
{
    for (size_t i = 0, size; i < length; i += size ? size : 1) {
        uint32_t code;
        size = escape_size(bytes + i, length - i);
        if (size)
            continue;
        size = decode(bytes + i, length - i, &code);
        if (size && is_printable(code))
            gt_buffer_add(out, bytes + i, size);
        else if (bytes[i] != '\r')
            gt_buffer_puts(out, replacement);
        else if (i + 1 == length || bytes[i + 1] != '\n')
            gt_buffer_putc(out, '\n');
    }
}

char *gt_utf8_cleaned(gt_arena *arena, const char *text)
{
    if (!text)
        return NULL;
    gt_buffer clean = {0};
    gt_utf8_clean(&clean, text, strlen(text));
    return gt_buffer_finish(&clean, arena);
}

size_t gt_utf8_count(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !is_continuation(*text);
    return count;
}

size_t gt_utf8_prefix(const char *text, size_t characters)
{
    size_t size = 0;
    while (text[size] && (is_continuation(text[size]) || characters-- > 0))
        size++;
    return size;
}
