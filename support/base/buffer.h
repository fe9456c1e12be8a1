/* A growable byte buffer on the heap, always NUL-terminated. A zeroed buffer is empty. Free it with
 * gt_buffer_close or gt_buffer_finish. */
#pragma once

#include "base/arena.h"

typedef struct {
    char *data; /* NULL until something is added */
    size_t length, capacity;
} gt_buffer;

void gt_buffer_add(gt_buffer *buffer, const void *bytes, size_t length);
void gt_buffer_puts(gt_buffer *buffer, const char *text);
void gt_buffer_putc(gt_buffer *buffer, char byte);
void gt_buffer_printf(gt_buffer *buffer, const char *format, ...) GT_PRINTF(2, 3);
void gt_buffer_vprintf(gt_buffer *buffer, const char *format, va_list args) GT_PRINTF(2, 0);

/* The contents; never NULL. */
const char *gt_buffer_text(const gt_buffer *buffer);
/* Removes the first `length` bytes. */
void gt_buffer_drop(gt_buffer *buffer, size_t length);
/* Empties the buffer and keeps its memory. */
void gt_buffer_clear(gt_buffer *buffer);

void gt_buffer_close(gt_buffer *buffer);
/* Moves the contents to `arena` and closes the buffer. */
char *gt_buffer_finish(gt_buffer *buffer, gt_arena *arena);
