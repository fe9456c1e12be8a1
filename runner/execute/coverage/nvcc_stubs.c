#include "coverage/nvcc_stubs.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STUB_LINES = 3, MAX_QUALIFIER_LINES = 4 };

/* A "COUNT:NUMBER:TEXT" record, and what the other records say about its line. */
typedef struct {
    const char *count, *text;
    long long helper_calls; /* of nvcc's helpers that start here */
    bool starts_helper, starts_function, is_stub;
} source_line;

typedef struct {
    gt_arena *arena;
    GT_LIST(source_line) lines; /* by number, from 0 */
    source_line pending;        /* what "function" records have said about the next line */
} listing;

static bool is_helper(const char *mangled)
{
    if (!gt_text_starts_with(mangled, "_ZL"))
        return false;
    mangled += strlen("_ZL");
    return gt_text_starts_with(mangled + strspn(mangled, "0123456789"), "__nv_");
}

/* "function NAME called N ..." comes before the function's first line. */
static void read_function(listing *l, const char *name)
{
    const char *calls = strstr(name, " called ");
    if (calls && is_helper(name)) {
        l->pending.starts_helper = true;
        l->pending.helper_calls += strtoll(calls + strlen(" called "), NULL, 10);
    } else {
        l->pending.starts_function = true;
    }
}

/* Functions that start on one line, such as a template's instances, repeat their lines after the
 * sums. */
static void read_line(listing *l, const char *count, uint32_t number, const char *text)
{
    if (number == l->lines.count)
        GT_PUSH(l->arena, &l->lines, (source_line){.count = count, .text = text});
    if (l->lines.items && number < l->lines.count) {
        source_line *line = &l->lines.items[number];
        line->starts_helper |= l->pending.starts_helper;
        line->starts_function |= l->pending.starts_function;
        line->helper_calls += l->pending.helper_calls;
    }
    l->pending = (source_line){0};
}

static bool is_code(const source_line *line)
{
    return strcmp(line->count, "-") != 0;
}

/* The notes do not tell a stub from a host function, so the qualifier has to. One that a macro
 * hides leaves the stub in the figures. */
static bool is_device_only(const listing *l, uint32_t start)
{
    bool is_device = false;
    for (uint32_t i = start; i > 0 && start - i < MAX_QUALIFIER_LINES; i--) {
        const char *text = l->lines.items[i].text;
        text += strspn(text, " \t");
        if (i < start && (strpbrk(text, ";}") || strchr("*#", *text)))
            break;
        text = gt_arena_strndup(l->arena, text, strcspn(text, "/{;"));
        if (strstr(text, "__host__"))
            return false;
        is_device |= strstr(text, "__global__") || strstr(text, "__device__");
    }
    return is_device;
}

static void mark_stub(const listing *l, uint32_t start)
{
    for (uint32_t i = start, marked = 0; i < l->lines.count && marked < MAX_STUB_LINES; i++) {
        source_line *line = &l->lines.items[i];
        if (i > start && line->starts_function)
            return;
        line->is_stub = is_code(line);
        marked += line->is_stub;
        if (line->is_stub && strchr(line->text, '}'))
            return;
    }
}

static const char *count_of(const listing *l, const source_line *line)
{
    if (line->is_stub || (line->starts_helper && !line->starts_function))
        return "-";
    if (!line->starts_helper)
        return line->count;
    long long hits = strtoll(line->count, NULL, 10) - line->helper_calls;
    return hits > 0 ? gt_format(l->arena, "%lld", hits) : "#####";
}

static void flush(listing *l, gt_buffer *out)
{
    for (uint32_t i = 1; i < l->lines.count; i++) {
        const source_line *line = &l->lines.items[i];
        if (line->starts_function && is_device_only(l, i))
            mark_stub(l, i);
        gt_buffer_printf(out, "%s:%u:%s\n", count_of(l, line), i, line->text);
    }
    l->lines.count = 0;
}

static void read_record(listing *l, char *record, gt_buffer *out)
{
    if (gt_text_starts_with(record, "function ")) {
        read_function(l, record + strlen("function "));
        return;
    }
    char *colon = strchr(record, ':'), *text = NULL;
    long number = colon ? strtol(colon + 1, &text, 10) : 0;
    if (!colon || text == colon + 1 || *text != ':')
        return;
    if (!number && gt_text_starts_with(text, ":Source:")) {
        flush(l, out);
        gt_buffer_printf(out, "%s\n", record);
    }
    *colon = '\0';
    read_line(l, record + strspn(record, " "), (uint32_t)number, text + 1);
}

void gt_nvcc_stubs_strip(const char *listings, gt_buffer *out)
{
    listing l = {.arena = gt_arena_open()};
    for (char *record = gt_arena_strdup(l.arena, listings), *next; record; record = next) {
        next = strchr(record, '\n');
        if (next)
            *next++ = '\0';
        read_record(&l, record, out);
    }
    flush(&l, out);
    gt_arena_close(l.arena);
}
