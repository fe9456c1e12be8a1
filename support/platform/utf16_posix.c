#include "platform/utf16.h"

#include "base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

size_t gt_utf16_decode(gt_buffer *out, const char *bytes, size_t length, bool is_big_endian)
{
    iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
    size_t left = length, room = 2 * length + 1;
    char *text = gt_alloc(room), *from = (char *)bytes, *to = text;
    /* An unpaired surrogate is skipped. */
    while (iconv(converter, &from, &left, &to, &room) == (size_t)-1 && errno == EILSEQ)
        from += 2, left -= 2;
    gt_buffer_add(out, text, (size_t)(to - text));
    free(text);
    iconv_close(converter);
    return length - left;
}
