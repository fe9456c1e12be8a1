/* Reads a file into memory. */
#pragma once

#include <stddef.h>

typedef struct {
    char *bytes; /* followed by a terminator; the caller frees it */
    size_t length;
} gt_harness_contents;

/* All from `offset` on. On failure `bytes` is NULL, and errno says why. */
gt_harness_contents gt_harness_read_file(const char *path, size_t offset);
