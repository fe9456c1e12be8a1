#include "base/bytes.h"

#include <string.h>

void *gt_bytes_find_last(const void *bytes, int byte, size_t size)
{
    for (const unsigned char *at = bytes; size-- > 0;) {
        if (at[size] == (unsigned char)byte)
            return (void *)(at + size);
    }
    return NULL;
}

const void *gt_bytes_find(const void *bytes, size_t size, const char *text)
{
    size_t length = strlen(text);
    if (size < length)
        return NULL;
    const char *at = bytes, *end = at + size - length + 1;
    for (; (at = memchr(at, *text, (size_t)(end - at))); at++) {
        if (memcmp(at, text, length) == 0)
            return at;
    }
    return NULL;
}
