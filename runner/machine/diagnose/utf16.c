#include "diagnose/utf16.h"

#include <stdbool.h>
#include <string.h>

enum { SAMPLE = 8 };

/* Also drops a byte order mark. */
static void decide(gt_decoder *decoder)
{
    gt_buffer *held = &decoder->held;
    const char *start = gt_buffer_text(held);
    int nuls[2] = {0};
    for (size_t i = 0; i < SAMPLE && i < held->length; i++)
        nuls[i % 2] += !start[i];
    bool little = strncmp(start, "\xff\xfe", 2) == 0, big = strncmp(start, "\xfe\xff", 2) == 0;
    decoder->encoding = little || (!big && nuls[1] == SAMPLE / 2 && !nuls[0]) ? GT_UTF16_LE
                        : big || (nuls[0] == SAMPLE / 2 && !nuls[1])          ? GT_UTF16_BE
                                                                              : GT_BYTES;
    if (little || big || strncmp(start, "\xef\xbb\xbf", 3) == 0)
        gt_buffer_drop(held, little || big ? 2 : 3);
}

static size_t encode(uint32_t code, char *out)
{
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size; i-- > 1; code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(leads[size] | code);
    return size;
}

static void decode(gt_decoder *decoder)
{
    const uint8_t *bytes = (const uint8_t *)decoder->held.data;
    size_t whole = decoder->held.length & ~(size_t)1, used = 0;
    size_t high = decoder->encoding == GT_UTF16_LE;
    char block[4096];
    for (size_t i = 0; i < whole; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + !high];
        if (code >= 0xd800 && code < 0xdc00) {
            decoder->high_surrogate = code & 0x3ff;
            continue;
        }
        if (code >= 0xdc00 && code < 0xe000)
            code = 0x10000 + (decoder->high_surrogate << 10 | (code & 0x3ff));
        used += encode(code, block + used);
        if (used + 4 > sizeof block) {
            gt_buffer_add(&decoder->decoded, block, used);
            used = 0;
        }
    }
    gt_buffer_add(&decoder->decoded, block, used);
    gt_buffer_drop(&decoder->held, whole);
}

void gt_decoder_take(gt_decoder *decoder, const char **bytes, size_t *length)
{
    if (decoder->encoding == GT_BYTES)
        return;
    gt_buffer_clear(&decoder->decoded);
    gt_buffer_add(&decoder->held, *bytes, *length);
    if (!decoder->encoding && (decoder->held.length >= SAMPLE || !*length))
        decide(decoder);
    if (decoder->encoding > GT_BYTES)
        decode(decoder);
    const gt_buffer *ready = decoder->encoding == GT_BYTES ? &decoder->held : &decoder->decoded;
    *bytes = gt_buffer_text(ready);
    *length = ready->length;
}

void gt_decoder_close(gt_decoder *decoder)
{
    gt_buffer_close(&decoder->held);
    gt_buffer_close(&decoder->decoded);
}
