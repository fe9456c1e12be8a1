#include "sanitize/report.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_sanitizer_reader *reader = gt_sanitizer_open(arena, (gt_strings){0});
    gt_sanitizer_add(reader, (const char *)data, size);
    gt_sanitizer_close(reader);
    gt_arena_close(arena);
    return 0;
}
