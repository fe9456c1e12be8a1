#include "process/capture.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>

void gt_capture_add(gt_capture *capture, const char *bytes, size_t length)
{
    /* Short output fits in the head. The tail is given everything, and keeps the end. */
    size_t room = 2 * GT_CAPTURE_END - capture->head.length;
    size_t ending = length < GT_CAPTURE_END ? length : GT_CAPTURE_END;
    gt_buffer_add(&capture->head, bytes, length < room ? length : room);
    gt_buffer_add(&capture->tail, bytes + length - ending, ending);
    if (capture->tail.length > 4 * GT_CAPTURE_END)
        gt_buffer_drop(&capture->tail, capture->tail.length - GT_CAPTURE_END);
    capture->total += length;
}

char *gt_capture_text(const gt_capture *capture, gt_arena *arena, size_t each_end)
{
    gt_buffer text = {0};
    if (capture->total <= 2 * each_end) {
        gt_utf8_clean(&text, capture->head.data, capture->head.length);
    } else {
        gt_utf8_clean(&text, capture->head.data, each_end);
        gt_buffer_printf(&text, "\n[... %" PRIu64 " bytes left out ...]\n",
                         capture->total - 2 * each_end);
        gt_utf8_clean(&text, capture->tail.data + capture->tail.length - each_end, each_end);
    }
    return gt_buffer_finish(&text, arena);
}

void gt_capture_close(gt_capture *capture)
{
    gt_buffer_close(&capture->head);
    gt_buffer_close(&capture->tail);
    capture->total = 0;
}

char *gt_capture_file(gt_arena *arena, const char *path)
{
    gt_capture capture = {0};
    FILE *file = fopen(path, "rb");
    char block[GT_CAPTURE_END];
    for (size_t length; file && (length = fread(block, 1, sizeof block, file)) > 0;)
        gt_capture_add(&capture, block, length);
    if (file)
        fclose(file);
    char *text = gt_capture_text(&capture, arena, GT_CAPTURE_END);
    gt_capture_close(&capture);
    return text;
}
