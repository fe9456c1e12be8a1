#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("gputest: error: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *gt_alloc(size_t size)
{
    return checked(calloc(1, size ? size : 1));
}

void *gt_realloc(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

char *gt_strdup(const char *text)
{
    if (!text)
        return NULL;
    size_t size = strlen(text) + 1;
    return memcpy(gt_alloc(size), text, size);
}
