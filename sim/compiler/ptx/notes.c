/* gcov works line counts out from a graph. Ours is the simplest that gives each line its own:
 *
 *     entry -> the line of the function's name -> hub -> exit
 *     hub -> any other line -> hub
 *
 * The arc into each line is counted, and the others are the spanning tree. */
#include "notes.h"

#include <string.h>

enum {
    GCNO_MAGIC = 0x67636e6f,
    TAG_FUNCTION = 0x01000000,
    TAG_BLOCKS = 0x01410000,
    TAG_ARCS = 0x01430000,
    TAG_LINES = 0x01450000,
    ARC_COUNTED = 0,
    ARC_ON_TREE = 1,
};
enum { ENTRY, EXIT, HUB, FIRST_LINE };

typedef struct {
    gt_buffer *out;
    int gcc; /* the major version whose format this is */
    size_t record;
} writer;

static void put(writer *w, uint32_t word)
{
    gt_buffer_add(w->out, &word, sizeof word);
}

static void put_string(writer *w, const char *text)
{
    size_t size = strlen(text) + 1, padded = (size + 3) / 4 * 4;
    put(w, (uint32_t)(w->gcc >= 12 ? size : padded / 4));
    gt_buffer_add(w->out, text, size);
    gt_buffer_add(w->out, "\0\0\0", w->gcc >= 12 ? 0 : padded - size);
}

static void open_record(writer *w, uint32_t tag)
{
    put(w, tag);
    put(w, 0);
    w->record = w->out->length;
}

static void close_record(writer *w)
{
    uint32_t length = (uint32_t)(w->out->length - w->record) / (w->gcc >= 12 ? 1 : 4);
    memcpy(w->out->data + w->record - sizeof length, &length, sizeof length);
}

static void put_heading(writer *w, const gt_counted_function *function, uint32_t number)
{
    const gt_counted_line *start = function->lines.items;
    uint32_t last_line = start->number;
    GT_EACH(const gt_counted_line, line, function->lines) {
        if (line->number > last_line && strcmp(line->path, start->path) == 0)
            last_line = line->number;
    }
    open_record(w, TAG_FUNCTION);
    put(w, number);
    put(w, 0); /* two checksums */
    put(w, 0);
    put_string(w, function->name);
    if (w->gcc >= 8)
        put(w, 0); /* not artificial */
    put_string(w, start->path);
    put(w, start->number);
    if (w->gcc >= 8) {
        put(w, 1); /* its column */
        put(w, last_line);
    }
    if (w->gcc >= 9)
        put(w, 1);
    close_record(w);
}

static void put_arc(writer *w, uint32_t from, uint32_t to, uint32_t flags)
{
    open_record(w, TAG_ARCS);
    put(w, from);
    put(w, to);
    put(w, flags);
    close_record(w);
}

static void put_graph(writer *w, uint32_t blocks)
{
    open_record(w, TAG_BLOCKS);
    for (uint32_t i = 0; i < (w->gcc >= 8 ? 1 : blocks); i++)
        put(w, w->gcc >= 8 ? blocks : 0);
    close_record(w);
    put_arc(w, ENTRY, FIRST_LINE, ARC_COUNTED);
    open_record(w, TAG_ARCS);
    put(w, HUB);
    put(w, EXIT);
    put(w, ARC_ON_TREE);
    for (uint32_t block = FIRST_LINE + 1; block < blocks; block++) {
        put(w, block);
        put(w, ARC_COUNTED);
    }
    close_record(w);
    for (uint32_t block = FIRST_LINE; block < blocks; block++)
        put_arc(w, block, HUB, ARC_ON_TREE);
}

static void put_function(writer *w, const gt_counted_function *function, uint32_t number)
{
    put_heading(w, function, number);
    /* gcov takes the last block for the exit when it counts lines, so that one is left empty. */
    put_graph(w, FIRST_LINE + function->lines.count + 1);
    for (uint32_t i = 0; i < function->lines.count; i++) {
        open_record(w, TAG_LINES);
        put(w, FIRST_LINE + i);
        put(w, 0);
        put_string(w, function->lines.items[i].path);
        put(w, function->lines.items[i].number);
        put(w, 0);
        put(w, 0); /* no further file */
        close_record(w);
    }
}

/* Tells the counts of this build from those of another. */
static uint32_t stamp_of(const gt_notes *notes)
{
    uint64_t hash = 0;
    const gt_counters *sides[] = {notes->host, notes->device};
    for (size_t i = 0; i < GT_COUNT(sides); i++) {
        GT_EACH(const gt_counted_function, function, sides[i]->functions) {
            hash = gt_hash(hash, function->name);
            GT_EACH(const gt_counted_line, line, function->lines)
                hash = gt_hash(hash + line->number, line->path);
        }
    }
    return (uint32_t)(hash ^ hash >> 32);
}

void gt_notes_write(const gt_notes *notes, gt_buffer *out)
{
    int tens = (int)(notes->version >> 24), ones = (int)(notes->version >> 16 & 0xff) - '0';
    writer w = {.out = out, .gcc = tens >= 'A' ? (tens - 'A') * 10 + ones : tens - '0'};
    put(&w, GCNO_MAGIC);
    put(&w, notes->version);
    put(&w, stamp_of(notes));
    if (w.gcc >= 12)
        put(&w, 0); /* a checksum */
    if (w.gcc >= 9)
        put_string(&w, notes->dir);
    if (w.gcc >= 8)
        put(&w, 0); /* lines are not marked for blocks that did not run */
    uint32_t number = 0;
    GT_EACH(const gt_counted_function, function, notes->host->functions)
        put_function(&w, function, ++number);
    GT_EACH(const gt_counted_function, function, notes->device->functions)
        put_function(&w, function, ++number);
    put(&w, 0);
    put(&w, 0);
}

static void describe_functions(gt_buffer *out, const gt_counters *side, bool with_counters)
{
    GT_EACH(const gt_counted_function, function, side->functions) {
        GT_EACH(const gt_counted_line, line, function->lines) {
            for (uint32_t i = 0; with_counters && i < line->counters.count; i++) {
                GT_EACH(const gt_count_term, term, side->counters.items[line->counters.items[i]])
                    gt_buffer_printf(out, "+%u*%u", term->counter, term->factor);
            }
            gt_buffer_putc(out, ',');
        }
        gt_buffer_puts(out, ",;");
    }
}

char *gt_notes_describe_counts(gt_arena *arena, const gt_notes *notes, const gt_counters *side)
{
    gt_buffer out = {0};
    gt_buffer_printf(&out, "%u %u %u ", notes->version, stamp_of(notes), side->kept);
    for (const char *at = notes->counts_path; *at; at++)
        gt_buffer_printf(&out, "%02x", (unsigned char)*at);
    gt_buffer_putc(&out, ' ');
    describe_functions(&out, notes->host, side == notes->host);
    describe_functions(&out, notes->device, side == notes->device);
    return gt_buffer_finish(&out, arena);
}
