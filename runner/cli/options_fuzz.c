#include "cli/options.h"
#include "testing/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_options options;
    gt_error err = {0};
    gt_options_parse(
        arena, gt_strings_split(arena, gt_arena_strndup(arena, (const char *)data, size), " "),
        &options, &err);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
