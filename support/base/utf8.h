/* Turns any bytes into text that is safe in JSON, in XML and on a terminal. */
#pragma once

#include "base/buffer.h"

/* Adds `bytes` with U+FFFD in place of each byte that is not part of valid UTF-8. */
void gt_utf8_repair(gt_buffer *out, const char *bytes, size_t length);

/* Repairs likewise, and also drops terminal escape sequences, turns CR and CRLF into LF, and
 * replaces the other control characters (but not tab) and what XML 1.0 forbids. */
void gt_utf8_clean(gt_buffer *out, const char *bytes, size_t length);
/* The same for a string. NULL stays NULL. */
char *gt_utf8_cleaned(gt_arena *arena, const char *text);

/* The number of characters in valid UTF-8. */
size_t gt_utf8_count(const char *text);
/* The number of bytes in its first `characters` characters. */
size_t gt_utf8_prefix(const char *text, size_t characters);
