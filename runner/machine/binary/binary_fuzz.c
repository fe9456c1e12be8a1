/* Any bytes as a program, library, object or archive. */
#include "binary/fit.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const gt_binary *binary = gt_binary_parse(arena, "input", data, size);
    gt_binary_describe(arena, binary);
    gt_binary_refuse(arena, binary, (gt_gpu_target){90, 12040});
    gt_arena_close(arena);
    return 0;
}
