#include "harness/npy.h"
#include "testing/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void read_all(const uint8_t *data, size_t size)
{
    gt_npy array;
    if (gt_npy_parse(data, size, &array))
        return;
    for (size_t i = 0; i < array.count; i++)
        gt_npy_number(&array, i);
}

/* The input is tried as a file, and as the header of a file that is otherwise sound. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { DATA = 256 };
    const uint8_t lead[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, size & 255, size >> 8 & 255};
    read_all(data, size);
    uint8_t *file = calloc(sizeof lead + size + DATA, 1);
    if (file) {
        memcpy(file, lead, sizeof lead);
        memcpy(file + sizeof lead, data, size);
        read_all(file, sizeof lead + size + DATA);
    }
    free(file);
    return 0;
}
