/* Keeps the start and the end of any amount of output, in bounded memory. A zeroed capture is
 * empty. */
#pragma once

#include "base/buffer.h"

#include <stdint.h>

enum { GT_CAPTURE_END = 16 * 1024 };

typedef struct {
    gt_buffer head, tail;
    uint64_t total;
} gt_capture;

void gt_capture_add(gt_capture *capture, const char *bytes, size_t length);
/* Clean text (base/utf8.h) of up to `each_end` bytes from each end, with a line between them that
 * says how much is left out. `each_end` is at most GT_CAPTURE_END. */
char *gt_capture_text(const gt_capture *capture, gt_arena *arena, size_t each_end);
void gt_capture_close(gt_capture *capture);

/* The same text for a file; "" if it does not exist. */
char *gt_capture_file(gt_arena *arena, const char *path);
