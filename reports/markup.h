/* Writes any bytes as the text of an XML or HTML document. */
#pragma once

#include <stdio.h>

/* `text` may be NULL. */
void gt_markup_text(FILE *out, const char *text);
/* Writes ` name="value"`, or nothing if `value` is NULL. */
void gt_markup_attribute(FILE *out, const char *name, const char *value);
