/* For a build without lz4 and zstd. */
#include "binary/formats.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): unpack.c writes to it */
bool gt_decompress(gt_compression packing, gt_span packed, uint8_t *out, size_t size)
{
    (void)packing, (void)packed, (void)out, (void)size;
    return false;
}
