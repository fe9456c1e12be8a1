#include "accept/rewrite.h"
#include "testing/fuzz.h"

#include <stdlib.h>
#include <string.h>

/* Whatever can be read must still be readable without its first entry. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_buffer bytes = {.data = gt_arena_strndup(arena, (const char *)data, size)};
    bytes.length = strlen(bytes.data);
    gt_accepted_entries old = {0}, left = {0};
    gt_error err = {0};
    if (gt_accepted_parse(arena, &bytes, &old, &err) && old.count) {
        old.items[0]->acceptance.is_gone = true;
        const char *text = gt_accepted_rewrite(arena, bytes.data, old, left);
        if (!gt_accepted_parse(arena, &(gt_buffer){(char *)text, .length = strlen(text)}, &left,
                               &err) ||
            left.count != old.count - 1)
            abort();
    }
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
