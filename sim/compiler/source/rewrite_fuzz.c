#include "rewrite.h"

#include "sides.h"
#include "testing/fuzz.h"

#include <string.h>

static void rewrite(const char *text, bool inline_kernels)
{
    gt_buffer out = {0};
    gt_error err = {0};
    bool is_clang;
    gt_rewrite(text, (gt_rewrite_options){inline_kernels, .checked = !inline_kernels}, &out,
               &is_clang, &err);
    gt_error_clear(&err);
    gt_buffer_close(&out);
}

/* What follows a '`' is the device's text. Without one, that is the host's with other digits. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    char *host = gt_arena_strndup(arena, (const char *)data, size), *device = strchr(host, '`');
    if (device) {
        *device++ = '\0';
    } else {
        device = gt_arena_strndup(arena, host, strlen(host));
        for (char *at = device; (at = strchr(at, '2'));)
            *at = '3';
    }
    gt_buffer merged = {0};
    gt_error err = {0};
    rewrite(host, true);
    if (gt_merge_sides(host, device, &merged, &err))
        rewrite(gt_buffer_text(&merged), false);
    gt_error_clear(&err);
    gt_buffer_close(&merged);
    gt_arena_close(arena);
    return 0;
}
