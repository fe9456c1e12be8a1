/* UTF-16, as PowerShell and cmd.exe write it. */
#pragma once

#include "base/buffer.h"

#include <stdbool.h>

/* Adds the text to `out` as UTF-8. Returns how many bytes it took, which leaves out an incomplete
 * character at the end. */
size_t gt_utf16_decode(gt_buffer *out, const char *bytes, size_t length, bool is_big_endian);
