#include "init/cmake_variables.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_cmake_variables variables = {0};
    gt_cmake_variables_trace(arena, &variables, "/", text);
    gt_cmake_variables_cache(arena, &variables, text);
    gt_arena_close(arena);
    return 0;
}
