#include "options.h"

#include "testing/fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The input is read as an options file. It must not name one outside the scratch folder,
     * nor name itself so often that the expansion never ends. */
    if (memchr(data, '/', size) || memchr(data, '@', size))
        return 0;
    gt_arena *arena = gt_arena_open();
    gt_strings arguments = {0};
    gt_nvcc_options options;
    gt_error err = {0};
    GT_STRINGS_ADD(arena, &arguments, "--options-file", gt_fuzz_file(data, size));
    gt_nvcc_options_parse(arena, arguments, &options, &err);
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
