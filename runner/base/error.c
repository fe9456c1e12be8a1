#include "base/error.h"

#include "base/buffer.h"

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

void gt_error_print(const gt_error *err, const char *program, FILE *out)
{
    fputs(err->at.file ? err->at.file : program, out);
    if (err->at.line)
        fprintf(out, ":%d", err->at.line);
    if (err->at.line && err->at.column)
        fprintf(out, ":%d", err->at.column);
    fprintf(out, ": error: %s\n", err->message);
    if (err->hint)
        fprintf(out, "  hint: %s\n", err->hint);
}

void gt_error_clear(gt_error *err)
{
    free((char *)err->at.file);
    free(err->message);
    free(err->hint);
    *err = (gt_error){0};
}
