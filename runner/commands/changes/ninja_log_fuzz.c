#include "changes/ninja_log.h"
#include "testing/fuzz.h"

#include "base/buffer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint32_t version = 4;
    gt_arena *arena = gt_arena_open();
    gt_buffer log = {0};
    gt_buffer_puts(&log, "# ninjadeps\n");
    gt_buffer_add(&log, &version, sizeof version);
    gt_buffer_add(&log, data, size);
    gt_ninja_log_read(arena, data, size);
    gt_ninja_log_read(arena, log.data, log.length);
    gt_buffer_close(&log);
    gt_arena_close(arena);
    return 0;
}
