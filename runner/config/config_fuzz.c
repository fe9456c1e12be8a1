#include "config/config.h"
#include "config/glob.h"
#include "testing/fuzz.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size);
    gt_glob_matches(text, text + strlen(text) / 2);
    /* A pattern that leaves the scratch folder could walk the whole disk. */
    gt_error err = {0};
    if (!memchr(data, '/', size) && !gt_config_load(arena, gt_fuzz_file(data, size), &err) &&
        !err.message)
        abort();
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
