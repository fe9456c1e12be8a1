/* Recognises a log in UTF-16, as PowerShell writes them, and turns it into UTF-8.
 * A zeroed decoder is ready. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

typedef struct {
    enum { GT_UNDECIDED, GT_BYTES, GT_UTF16_LE, GT_UTF16_BE } encoding;
    gt_buffer held, decoded;
    uint32_t high_surrogate;
} gt_decoder;

/* Replaces a piece of the log by the text that is ready, which lasts until the next call. An empty
 * piece ends the log. */
void gt_decoder_take(gt_decoder *decoder, const char **bytes, size_t *length);
void gt_decoder_close(gt_decoder *decoder);
