#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns where `length` more bytes and a terminator fit. */
static char *reserve(gt_buffer *buffer, size_t length)
{
    if (!buffer->data || buffer->length + length >= buffer->capacity) {
        buffer->capacity = (buffer->length + length) * 3 / 2 + 64;
        buffer->data = gt_realloc(buffer->data, buffer->capacity);
    }
    return buffer->data + buffer->length;
}

void gt_buffer_add(gt_buffer *buffer, const void *bytes, size_t length)
{
    char *end = reserve(buffer, length);
    if (length)
        memcpy(end, bytes, length);
    end[length] = '\0';
    buffer->length += length;
}

void gt_buffer_puts(gt_buffer *buffer, const char *text)
{
    gt_buffer_add(buffer, text, strlen(text));
}

void gt_buffer_putc(gt_buffer *buffer, char byte)
{
    gt_buffer_add(buffer, &byte, 1);
}

void gt_buffer_vprintf(gt_buffer *buffer, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    size_t length = (size_t)vsnprintf(NULL, 0, format, args);
    vsnprintf(reserve(buffer, length), length + 1, format, again);
    buffer->length += length;
    va_end(again);
}

void gt_buffer_printf(gt_buffer *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    gt_buffer_vprintf(buffer, format, args);
    va_end(args);
}

const char *gt_buffer_text(const gt_buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

void gt_buffer_drop(gt_buffer *buffer, size_t length)
{
    if (!buffer->data)
        return;
    buffer->length -= length;
    memmove(buffer->data, buffer->data + length, buffer->length + 1);
}

void gt_buffer_clear(gt_buffer *buffer)
{
    gt_buffer_drop(buffer, buffer->length);
}

void gt_buffer_close(gt_buffer *buffer)
{
    free(buffer->data);
    *buffer = (gt_buffer){0};
}

char *gt_buffer_finish(gt_buffer *buffer, gt_arena *arena)
{
    char *text = gt_arena_strndup(arena, gt_buffer_text(buffer), buffer->length);
    gt_buffer_close(buffer);
    return text;
}
