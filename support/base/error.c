#include "base/error.h"

#include <stdlib.h>

void gt_error_set(gt_error *err, gt_location at, const char *format, ...)
{
    gt_buffer message = {0};
    va_list args;
    va_start(args, format);
    gt_buffer_vprintf(&message, format, args);
    va_end(args);

    /* The arguments may point into `err`, so it is cleared last. */
    at.file = gt_strdup(at.file);
    gt_error_clear(err);
    *err = (gt_error){.at = at, .message = message.data};
}

void gt_error_set_hint(gt_error *err, const char *format, ...)
{
    gt_buffer hint = {0};
    va_list args;
    va_start(args, format);
    gt_buffer_vprintf(&hint, format, args);
    va_end(args);
    free(err->hint);
    err->hint = hint.data;
}

void gt_error_describe(gt_buffer *out, const gt_error *err, const char *program)
{
    gt_buffer_puts(out, err->at.file ? err->at.file : program);
    if (err->at.line)
        gt_buffer_printf(out, ":%d", err->at.line);
    if (err->at.line && err->at.column)
        gt_buffer_printf(out, ":%d", err->at.column);
    gt_buffer_printf(out, ": error: %s\n", err->message);
    if (err->hint)
        gt_buffer_printf(out, "  hint: %s\n", err->hint);
}

void gt_error_print(const gt_error *err, const char *program, FILE *out)
{
    gt_buffer text = {0};
    gt_error_describe(&text, err, program);
    fputs(text.data, out);
    gt_buffer_close(&text);
}

void gt_error_clear(gt_error *err)
{
    free((char *)err->at.file);
    free(err->message);
    free(err->hint);
    *err = (gt_error){0};
}
