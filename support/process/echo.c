#include "process/echo.h"

#include "platform/fs.h"

#include <stdlib.h>

struct gt_echo {
    const gt_observer *observer;
    gt_buffer label;
    gt_buffer piped, filed; /* the unfinished line of each stream */
    FILE *file;
};

gt_echo *gt_echo_open(const gt_observer *observer, const gt_child_options *child)
{
    if (!observer->on_line || !child->label)
        return NULL;
    gt_echo *echo = gt_alloc(sizeof *echo);
    echo->observer = observer;
    gt_buffer_puts(&echo->label, child->label);
    echo->file = child->output_path ? gt_fs_open(child->output_path, GT_FS_READ) : NULL;
    return echo;
}

static void end_line(const gt_echo *echo, gt_buffer *line)
{
    if (line->length)
        echo->observer->on_line(echo->observer->context, echo->label.data, line->data,
                                line->length);
    gt_buffer_clear(line);
}

static void add_bytes(const gt_echo *echo, gt_buffer *line, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r')
            end_line(echo, line);
        else if (line->length < GT_LONGEST_OBSERVED_LINE)
            gt_buffer_putc(line, bytes[i]);
    }
}

void gt_echo_add(gt_echo *echo, const char *bytes, size_t length)
{
    if (echo)
        add_bytes(echo, &echo->piped, bytes, length);
}

/* A limit keeps a fast writer from holding up everything else. */
static void read_file(gt_echo *echo, int most_reads)
{
    char bytes[16384];
    for (size_t length = 1; echo && echo->file && length && most_reads-- > 0;) {
        clearerr(echo->file);
        length = fread(bytes, 1, sizeof bytes, echo->file);
        add_bytes(echo, &echo->filed, bytes, length);
    }
}

void gt_echo_poll(gt_echo *echo)
{
    read_file(echo, 16);
}

void gt_echo_close(gt_echo *echo)
{
    if (!echo)
        return;
    read_file(echo, 4096);
    end_line(echo, &echo->piped);
    end_line(echo, &echo->filed);
    if (echo->file)
        fclose(echo->file);
    gt_buffer_close(&echo->label);
    gt_buffer_close(&echo->piped);
    gt_buffer_close(&echo->filed);
    free(echo);
}
