/* Writes any bytes as the text of an XML or HTML document. */
#pragma once

#include "base/memory.h"

#include <stdio.h>

/* `text` may be NULL. */
void gt_markup_text(FILE *out, const char *text);
/* Writes ` name="value"`, or nothing if `value` is NULL. */
void gt_markup_attribute(FILE *out, const char *name, const char *value);
/* Like fprintf, but each string is escaped, so that it may stand as text or in a quoted attribute.
 * A NULL string is empty. It knows %s, %d, %u, %zu, %g, %.1f and %%. */
void gt_markup_print(FILE *out, const char *format, ...) GT_PRINTF(2, 3);
