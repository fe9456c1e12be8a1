#include "harness/contents.h"

#include "record/os.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static gt_harness_contents read_rest(FILE *file)
{
    gt_harness_contents all = {0};
    for (size_t capacity = 4096;; capacity *= 2) {
        char *larger = realloc(all.bytes, capacity + 1);
        if (!larger)
            break;
        all.bytes = larger;
        all.length += fread(all.bytes + all.length, 1, capacity - all.length, file);
        all.bytes[all.length] = '\0';
        if (ferror(file))
            break;
        if (all.length < capacity)
            return all;
    }
    free(all.bytes);
    return (gt_harness_contents){0};
}

gt_harness_contents gt_harness_read_file(const char *path, size_t offset)
{
    gt_harness_contents all = {0};
    FILE *file = gt_os_fopen(path, "rb");
    if (!file)
        return all;
    if (fseek(file, (long)offset, SEEK_SET) == 0)
        all = read_rest(file);
    int reason = errno;
    fclose(file);
    errno = reason;
    return all;
}
