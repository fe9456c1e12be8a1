/* nvcc packs code with LZ4 or Zstandard. Nearly every system has both libraries, and all but one
 * detail of a fatbin can be read without them, so they are loaded only when needed. */
#include "binary/formats.h"

#include <uv.h>

typedef struct {
    const char *file, *function;
    bool was_tried;
    uv_lib_t library; /* never closed */
    void *address;
} codec;

static void *load(codec *c)
{
    if (!c->was_tried && uv_dlopen(c->file, &c->library) == 0)
        uv_dlsym(&c->library, c->function, &c->address);
    c->was_tried = true;
    return c->address;
}

bool gt_unpack(gt_packing packing, gt_span packed, uint8_t *out, size_t size)
{
    static codec lz4 = {.file = "liblz4.so.1", .function = "LZ4_decompress_safe"};
    static codec zstd = {.file = "libzstd.so.1", .function = "ZSTD_decompress"};
    if (packed.size > INT32_MAX || size > INT32_MAX)
        return false;
    if (packing == GT_LZ4) {
        int (*unpack)(const void *from, void *to, int from_size, int to_size);
        *(void **)&unpack = load(&lz4);
        return unpack && unpack(packed.bytes, out, (int)packed.size, (int)size) == (int)size;
    }
    size_t (*unpack)(void *to, size_t to_size, const void *from, size_t from_size);
    *(void **)&unpack = load(&zstd);
    return unpack && unpack(out, size, packed.bytes, packed.size) == size;
}
