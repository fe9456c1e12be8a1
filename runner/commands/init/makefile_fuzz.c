#include "init/makefile.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_makefile makefile = gt_makefile_read(arena, text);
    gt_makefile_expand(arena, &makefile, text);
    gt_arena_close(arena);
    return 0;
}
