#include "output.h"

#include "report.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A GPU drops lines when its buffer is full. We print them early instead. */
enum { MOST_LINES_HELD = 1 << 18 };

typedef struct {
    uint64_t block;
    size_t order, length;
    char *text;
} line_of_output;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static line_of_output *lines;
static size_t count, capacity, settled;
static bool printf_was_used;

static int compare_lines(const void *left, const void *right)
{
    const line_of_output *a = left, *b = right;
    if (a->block != b->block)
        return a->block < b->block ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void settle(void)
{
    if (count > settled)
        qsort(lines + settled, count - settled, sizeof *lines, compare_lines);
    settled = count;
}

static void flush(void)
{
    if (!settled)
        return;
    for (size_t i = 0; i < settled; i++) {
        fwrite(lines[i].text, 1, lines[i].length, stdout);
        free(lines[i].text);
    }
    fflush(stdout);
    count -= settled;
    memmove(lines, lines + settled, count * sizeof *lines);
    settled = 0;
}

void gt_sim_output_settle(void)
{
    pthread_mutex_lock(&lock);
    settle();
    pthread_mutex_unlock(&lock);
}

void gt_sim_output_flush(void)
{
    pthread_mutex_lock(&lock);
    flush();
    pthread_mutex_unlock(&lock);
}

bool gt_sim_output_take_printf_use(void)
{
    pthread_mutex_lock(&lock);
    bool was_used = printf_was_used;
    printf_was_used = false;
    pthread_mutex_unlock(&lock);
    return was_used;
}

void gt_sim_output_add(uint64_t block, char *text, size_t length)
{
    static size_t order;
    pthread_mutex_lock(&lock);
    if (count == MOST_LINES_HELD) {
        settle();
        flush();
    }
    if (count == capacity) {
        capacity = capacity ? 2 * capacity : 64;
        lines = gt_sim_realloc(lines, capacity * sizeof *lines);
    }
    lines[count++] = (line_of_output){block, order++, length, text};
    printf_was_used = true;
    pthread_mutex_unlock(&lock);
}
