#include "reports/markup.h"

#include "base/utf8.h"

#include <stdbool.h>
#include <string.h>

static void escape(FILE *out, const char *text, bool in_attribute)
{
    gt_buffer clean = {0};
    gt_utf8_clean(&clean, text, strlen(text));
    /* A parser turns a line break or tab in an attribute into a space, unless it is escaped. */
    const char *special = in_attribute ? "&<>\"\n\t" : "&<>";
    for (const char *c = gt_buffer_text(&clean); *c; c += *c != '\0') {
        size_t plain = strcspn(c, special);
        fwrite(c, 1, plain, out);
        c += plain;
        if (*c == '\n' || *c == '\t')
            fprintf(out, "&#%d;", *c);
        else if (*c)
            fputs(*c == '&' ? "&amp;" : *c == '<' ? "&lt;" : *c == '>' ? "&gt;" : "&quot;", out);
    }
    gt_buffer_close(&clean);
}

void gt_markup_text(FILE *out, const char *text)
{
    if (text)
        escape(out, text, false);
}

void gt_markup_attribute(FILE *out, const char *name, const char *value)
{
    if (!value)
        return;
    fprintf(out, " %s=\"", name);
    escape(out, value, true);
    fputc('"', out);
}
