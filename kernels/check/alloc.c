#include "check/shim.h"

#include <stdlib.h>

void *gt_check_alloc(size_t size)
{
    void *block = calloc(1, size);
    if (!block)
        abort();
    return block;
}
