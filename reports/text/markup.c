#include "text/markup.h"

#include "base/utf8.h"

#include <assert.h>
#include <stdarg.h>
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

/* Steps over `conversion` if the format goes on with it. */
static bool take(const char **format, const char *conversion)
{
    size_t length = strlen(conversion);
    bool is_next = strncmp(*format, conversion, length) == 0;
    *format += is_next ? length : 0;
    return is_next;
}

void gt_markup_print(FILE *out, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    while (*format) {
        if (take(&format, "%s")) {
            const char *text = va_arg(args, const char *);
            escape(out, text ? text : "", true);
        } else if (take(&format, "%d")) {
            fprintf(out, "%d", va_arg(args, int));
        } else if (take(&format, "%u")) {
            fprintf(out, "%u", va_arg(args, unsigned));
        } else if (take(&format, "%zu")) {
            fprintf(out, "%zu", va_arg(args, size_t));
        } else if (take(&format, "%g")) {
            fprintf(out, "%g", va_arg(args, double));
        } else if (take(&format, "%.1f")) {
            fprintf(out, "%.1f", va_arg(args, double));
        } else if (take(&format, "%%")) {
            fputc('%', out);
        } else {
            assert(*format != '%');
            size_t plain = 1 + strcspn(format + 1, "%");
            fwrite(format, 1, plain, out);
            format += plain;
        }
    }
    va_end(args);
}
