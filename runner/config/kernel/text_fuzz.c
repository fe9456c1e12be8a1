#include "config/kernel/text.h"
#include "testing/fuzz.h"

#include <stdlib.h>
#include <string.h>

static const char *leave(void *context, gt_mention mention)
{
    (void)context;
    (void)mention;
    return NULL;
}

/* Clean text is one line, is cleaned to itself, and survives a rewrite that replaces nothing. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gt_arena *arena = gt_arena_open();
    gt_word word = {.text = gt_arena_strndup(arena, (const char *)data, size)};
    gt_error err = {0};
    if (gt_code_clean(arena, &word, size % 2, &err)) {
        gt_word again = word;
        gt_code_split(arena, word.text, ',');
        gt_code_inside(arena, word.text, "");
        if (strpbrk(word.text, "\r\n") || !gt_code_clean(arena, &again, true, &err) ||
            strcmp(again.text, word.text) != 0 ||
            strcmp(gt_code_rewrite(arena, word.text, leave, NULL), word.text) != 0)
            abort();
    }
    gt_error_clear(&err);
    gt_arena_close(arena);
    return 0;
}
