#include "accept/anchors.h"

#include "accept/statements.h"
#include "base/text.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CODE = 1000, REACH = 2, NEIGHBOURS = 2 * REACH };

typedef struct {
    gt_statements statements;
    gt_strings lines;
    gt_map described, located; /* gt_anchor by line, and span by anchor */
} source;

/* Of statements. It is empty if `first` equals `end`. */
typedef struct {
    uint32_t first, end;
} span;

typedef struct {
    unsigned function, neighbours[NEIGHBOURS], number;
} context;

static source *source_at(gt_anchors *anchors, const char *path)
{
    source *file = gt_map_get(&anchors->files, path);
    if (file)
        return file;
    file = gt_arena_alloc(anchors->arena, sizeof *file);
    gt_map_put(anchors->arena, &anchors->files, gt_arena_strdup(anchors->arena, path), file);
    const char *text = gt_fs_is_file(path) ? gt_fs_read_text(anchors->arena, path) : NULL;
    file->statements = gt_statements_split(anchors->arena, text ? text : "");
    file->lines = gt_code_lines(anchors->arena, text ? text : "");
    return file;
}

static const char *code_of_line(const source *file, int line)
{
    return line > 0 && (uint32_t)line <= file->lines.count ? file->lines.items[line - 1] : NULL;
}

static span on_line(gt_statements all, int line)
{
    span found = {0, all.count};
    while (found.first < found.end) {
        uint32_t middle = found.first + (found.end - found.first) / 2;
        found = all.items[middle].last_line < line ? (span){middle + 1, found.end}
                                                   : (span){found.first, middle};
    }
    while (found.end < all.count && all.items[found.end].first_line <= line)
        found.end++;
    return found;
}

/* The statements from `first` on, if `key` is their code. */
static span match(gt_statements all, uint32_t first, const char *key)
{
    for (uint32_t i = first; i < all.count && gt_text_starts_with(key, all.items[i].key); i++) {
        key += strlen(all.items[i].key);
        if (!*key)
            return (span){first, i + 1};
    }
    return (span){0};
}

static unsigned short_hash(uint64_t hash)
{
    return (unsigned)((hash ^ hash >> 32) & 0xffff);
}

/* The index of the statement, which may lie outside the list. */
static int64_t neighbour_of(span code, int side)
{
    return side < REACH ? (int64_t)code.first - REACH + side : (int64_t)code.end + side - REACH;
}

/* What lies outside the function is left out, so that edits there change nothing. */
static context context_of(gt_statements all, span code)
{
    const gt_statement *last = &all.items[code.end - 1];
    context found = {.function = short_hash(last->function_name)};
    for (int side = 0; side < NEIGHBOURS; side++) {
        int64_t i = neighbour_of(code, side);
        if (i >= 0 && i < all.count && all.items[i].function == last->function)
            found.neighbours[side] = short_hash(gt_hash(0, all.items[i].key));
    }
    return found;
}

static int count_agreements(const context *a, const context *b)
{
    int count = 0;
    for (int side = 0; side < NEIGHBOURS; side++)
        count += a->neighbours[side] == b->neighbours[side];
    return count;
}

static bool is_same(const context *a, const context *b)
{
    return a->function == b->function && count_agreements(a, b) == NEIGHBOURS;
}

static const char *write_context(gt_arena *arena, gt_statements all, span code, const char *key)
{
    context own = context_of(all, code);
    for (uint32_t i = 0; i <= code.first; i++) {
        span twin = match(all, i, key);
        context other = twin.end ? context_of(all, twin) : (context){0};
        own.number += twin.end && is_same(&own, &other);
    }
    const unsigned *near = own.neighbours;
    return gt_format(arena, "%x-%x-%x-%x-%x-%x", own.function, near[0], near[1], near[2], near[3],
                     own.number);
}

static unsigned next_number(const char **text)
{
    char *end;
    unsigned number = (unsigned)strtoul(*text, &end, 16);
    *text = end + (*end == '-');
    return number;
}

static context read_context(const char *text)
{
    context read = {.function = next_number(&text)};
    for (int side = 0; side < NEIGHBOURS; side++)
        read.neighbours[side] = next_number(&text);
    read.number = next_number(&text);
    return read;
}

static gt_anchor describe(gt_arena *arena, const source *file, int line)
{
    gt_statements all = file->statements;
    span found = on_line(all, line);
    const char *code =
        found.first < found.end
            ? gt_code_between(arena, all.items[found.first].start, all.items[found.end - 1].end)
            : NULL;
    if (!code || strlen(code) > LONGEST_CODE)
        return (gt_anchor){.code = code_of_line(file, line)};
    return (gt_anchor){code, write_context(arena, all, found, gt_code_key(arena, code))};
}

gt_anchor gt_anchor_describe(gt_anchors *anchors, const char *path, int line)
{
    if (!path)
        return (gt_anchor){0};
    source *file = source_at(anchors, path);
    const char *key = gt_format(anchors->arena, "%d", line);
    gt_anchor *anchor = gt_map_get(&file->described, key);
    if (!anchor) {
        anchor = gt_arena_alloc(anchors->arena, sizeof *anchor);
        *anchor = describe(anchors->arena, file, line);
        gt_map_put(anchors->arena, &file->described, key, anchor);
    }
    return *anchor;
}

static bool has_function(gt_statements all, unsigned function)
{
    GT_EACH(const gt_statement, each, all) {
        if (short_hash(each->function_name) == function)
            return true;
    }
    return false;
}

/* Of the statements with that code, those whose surroundings have changed least. Unless their
 * function has been renamed, they must still be in it. */
static span choose(gt_statements all, const char *key, context wanted, int old_line)
{
    bool is_renamed = !has_function(all, wanted.function);
    span best = {0};
    int64_t best_score = INT64_MIN;
    unsigned unchanged = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        span code = match(all, i, key);
        if (!code.end)
            continue;
        context now = context_of(all, code);
        if (is_same(&now, &wanted) && ++unchanged == wanted.number)
            return code;
        int64_t score = (int64_t)count_agreements(&now, &wanted) * INT32_MAX -
                        llabs((int64_t)all.items[i].first_line - old_line);
        if ((is_renamed || now.function == wanted.function) && score > best_score) {
            best = code;
            best_score = score;
        }
    }
    return best;
}

static span locate(gt_arena *arena, source *file, gt_anchor anchor, int old_line)
{
    gt_arena *scratch = gt_arena_open();
    const char *key = gt_format(scratch, "%d %s %s", old_line, anchor.context, anchor.code);
    span *found = gt_map_get(&file->located, key);
    if (!found) {
        found = gt_arena_alloc(arena, sizeof *found);
        *found = choose(file->statements, gt_code_key(scratch, anchor.code),
                        read_context(anchor.context), old_line);
        gt_map_put(arena, &file->located, gt_arena_strdup(arena, key), found);
    }
    gt_arena_close(scratch);
    return *found;
}

/* A formatter may have joined old neighbours to the code. Anything else on its line is new, and the
 * checks could not tell that code's findings from its own. */
static bool shares_line_with_new_code(gt_statements all, span code, span line, const char *text)
{
    context old = read_context(text), now = context_of(all, code);
    for (int side = 0; side < NEIGHBOURS; side++) {
        int64_t i = neighbour_of(code, side);
        if (i >= line.first && i < line.end && old.neighbours[side] != now.neighbours[side])
            return true;
    }
    return line.first + REACH < code.first || line.end > code.end + REACH;
}

static bool has_code(const char *line, const char *code)
{
    for (; line; line++, code++) {
        line += strspn(line, " ");
        code += strspn(code, " ");
        if (*line != *code || !*line)
            return *line == *code;
    }
    return false;
}

bool gt_anchor_is_at(gt_anchors *anchors, gt_anchor anchor, int old_line, const char *path,
                     int line)
{
    source *file = source_at(anchors, path);
    if (!anchor.context)
        return has_code(code_of_line(file, line), anchor.code);
    span code = locate(anchors->arena, file, anchor, old_line),
         own = on_line(file->statements, line);
    return own.first < own.end && own.first < code.end && code.first < own.end &&
           !shares_line_with_new_code(file->statements, code, own, anchor.context);
}

int gt_anchor_find(gt_anchors *anchors, gt_anchor anchor, int old_line, const char *path)
{
    source *file = source_at(anchors, path);
    if (anchor.context) {
        span code = locate(anchors->arena, file, anchor, old_line);
        return code.end ? file->statements.items[code.first].first_line : 0;
    }
    for (int line = 1; (uint32_t)line <= file->lines.count; line++) {
        if (has_code(code_of_line(file, line), anchor.code))
            return line;
    }
    return 0;
}
