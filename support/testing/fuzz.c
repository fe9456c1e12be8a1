#include "testing/fuzz.h"

#include "platform/fs.h"
#include "platform/system.h"

#include <stdlib.h>

static gt_arena *arena;
static const char *scratch;

static void clean_up(void)
{
    gt_fs_remove_tree(scratch);
    gt_arena_close(arena);
}

const char *gt_fuzz_file(const uint8_t *data, size_t size)
{
    gt_error err = {0};
    if (!arena) {
        arena = gt_arena_open();
        scratch = gt_fs_make_temp_dir(arena, "gputest-fuzz", &err);
        if (!scratch || !gt_system_change_dir(scratch, &err))
            abort();
        atexit(clean_up);
    }
    if (!gt_fs_write("input", data, size, &err))
        abort();
    return "input";
}
