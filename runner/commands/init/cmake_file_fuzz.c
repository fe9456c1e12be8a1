#include "init/cmake_options.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_cmake_script script = {0};
    gt_cmake_file_read(arena, ".", gt_arena_strndup(arena, (const char *)data, size), &script);
    gt_cmake_options_choose(arena, &script, ".", size % 2);
    gt_arena_close(arena);
    return 0;
}
