/* memrchr and memmem, which not every C library has. */
#pragma once

#include <stddef.h>

/* As memchr, but finds the last. */
void *gt_bytes_find_last(const void *bytes, int byte, size_t size);
/* The first place that holds `text`, which is not empty; or NULL. */
const void *gt_bytes_find(const void *bytes, size_t size, const char *text);
