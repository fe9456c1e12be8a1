#include "init/dry_run.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_dry_run_read(arena, "/", gt_arena_strndup(arena, (const char *)data, size));
    gt_arena_close(arena);
    return 0;
}
