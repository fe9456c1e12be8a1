#include "coverage/listing.h"

#include "base/text.h"
#include "base/utf8.h"
#include "platform/fs.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *dir;
    gt_listing_filter *filter;
    void *context;
    size_t *written;
    gt_error *err;
    gt_buffer listing; /* empty while a source is being left out */
    long last_line;
    bool ok;
} splitter;

static void flush(splitter *s)
{
    if (!s->listing.length)
        return;
    gt_buffer path = {0};
    gt_buffer_printf(&path, "%s/%zu.gcov", s->dir, ++*s->written);
    s->ok = s->ok && gt_fs_write(path.data, s->listing.data, s->listing.length, s->err);
    gt_buffer_close(&path);
    gt_buffer_clear(&s->listing);
}

/* A process that is cut off inside a function leaves counts that do not add up, and gcov then
 * derives negative ones, or huge ones by wrapping. Such a line has run. */
static const char *sane_count(const char *count)
{
    bool negative = count[0] == '-' && isdigit((unsigned char)count[1]);
    return negative || strspn(count, "0123456789") > 18 ? "1" : count;
}

/* A line is "COUNT:NUMBER:TEXT", and those of a source's header have the number 0. */
static bool read_line(void *context, char *line, size_t length)
{
    static const char source_tag[] = ":Source:";
    (void)length;
    splitter *s = context;
    char *colon = strchr(line, ':'), *text = NULL;
    long number = colon ? strtol(colon + 1, &text, 10) : 0;
    if (!colon || text == colon + 1 || *text != ':')
        return true;

    if (number == 0 && gt_text_starts_with(text, source_tag)) {
        flush(s);
        s->last_line = 0;
        const char *source = s->filter(s->context, text + strlen(source_tag));
        if (source)
            gt_buffer_printf(&s->listing, "        -:    0:Source:%s\n", source);
    } else if (s->listing.length && number > s->last_line) {
        s->last_line = number;
        *colon = '\0';
        gt_buffer_printf(&s->listing, "%9s:%5ld", sane_count(line + strspn(line, " ")), number);
        gt_utf8_clean(&s->listing, text, strcspn(text, "\r\f"));
        gt_buffer_putc(&s->listing, '\n');
    }
    return true;
}

bool gt_listing_split(const char *path, const char *dir, gt_listing_filter *filter, void *context,
                      size_t *written, gt_error *err)
{
    splitter s = {dir, filter, context, written, err, .ok = true};
    if (!gt_fs_each_line(path, read_line, &s))
        return gt_fs_fail(err, "read", path);
    flush(&s);
    gt_buffer_close(&s.listing);
    return s.ok;
}
