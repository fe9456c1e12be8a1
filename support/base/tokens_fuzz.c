#include "base/tokens.h"
#include "testing/fuzz.h"

#include <stdlib.h>

/* Each token lies within the text, after the one before it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    const char *text = gt_arena_strndup(arena, (const char *)data, size), *last = text;
    gt_tokens tokens = {.next = text};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;
         last = tokens.next) {
        if (token.text < last || tokens.next <= last || token.text + token.length > text + size)
            abort();
    }
    gt_arena_close(arena);
    return 0;
}
