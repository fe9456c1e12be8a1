#include "base/bytes.h"

#include <string.h>

void *gt_bytes_find_last(const void *bytes, int byte, size_t size)
{
    return memrchr(bytes, byte, size);
}

const void *gt_bytes_find(const void *bytes, size_t size, const char *text)
{
    return size ? memmem(bytes, size, text, strlen(text)) : NULL;
}
