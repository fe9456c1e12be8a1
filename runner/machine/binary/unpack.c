#include "binary/formats.h"

#include <lz4.h>
#include <zstd.h>

bool gt_decompress(gt_compression packing, gt_span packed, uint8_t *out, size_t size)
{
    if (packing == GT_ZSTD)
        return ZSTD_decompress(out, size, packed.bytes, packed.size) == size;
    return packed.size <= INT32_MAX && size <= INT32_MAX &&
           LZ4_decompress_safe((const char *)packed.bytes, (char *)out, (int)packed.size,
                               (int)size) == (int)size;
}
