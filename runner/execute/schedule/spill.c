#include "schedule/spill.h"

#include "platform/fs.h"

/* A test that prints without end must not fill the disk. */
enum { CAPTURED = 2 * GT_CAPTURE_END, MAX_BYTES = 32 << 20 };

/* Errors are ignored: the diagnosis then uses only the start and the end of the log. */
void gt_spill_add(gt_spill *spill, const gt_capture *capture, const char *stem, const char *bytes,
                  size_t length)
{
    if (capture->total <= CAPTURED && capture->total + length > CAPTURED) {
        gt_buffer path = {0};
        gt_buffer_printf(&path, "%s.log", stem);
        spill->file = gt_fs_open(path.data, GT_FS_WRITE);
        gt_buffer_close(&path);
        if (spill->file)
            fwrite(gt_buffer_text(&capture->head), 1, capture->head.length, spill->file);
    }
    if (spill->file && capture->total < MAX_BYTES)
        fwrite(bytes, 1, length, spill->file);
}

const char *gt_spill_close(gt_spill *spill, gt_arena *arena, const gt_capture *capture,
                           const char *stem, bool is_wanted)
{
    if (!spill->file)
        return NULL;
    if (capture->total > MAX_BYTES) {
        fputc('\n', spill->file);
        fwrite(capture->tail.data, 1, capture->tail.length, spill->file);
    }
    bool is_whole = !ferror(spill->file);
    is_whole &= fclose(spill->file) == 0;
    spill->file = NULL;
    const char *path = gt_format(arena, "%s.log", stem);
    if (is_wanted && is_whole)
        return path;
    remove(path);
    return NULL;
}
