#include "platform/utf16.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

size_t gt_utf16_decode(gt_buffer *out, const char *bytes, size_t length, bool is_big_endian)
{
    int count = (int)(length / 2);
    wchar_t *wide = memcpy(gt_alloc(length + 1), bytes, length);
    if (is_big_endian)
        _swab((char *)bytes, (char *)wide, 2 * count);
    count -= count && IS_HIGH_SURROGATE(wide[count - 1]);
    char *text = gt_alloc(2 * length + 1);
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, count, text, 3 * count, NULL, NULL);
    gt_buffer_add(out, text, (size_t)size);
    free(text);
    free(wide);
    return 2 * (size_t)count;
}
