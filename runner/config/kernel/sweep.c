/* Reads a kernel suite's `sweep` and `exclude`. */
#include "base/map.h"
#include "base/text.h"
#include "base/units.h"
#include "config/kernel/sections.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_AXES = 32, USUAL_LAST_EDGE = 4097 };

/* The values of one axis while they are read. */
typedef struct {
    gt_axis axis;
    gt_arena *scratch;
    gt_map written, all;
} collector;

bool gt_kernel_number(const char *text, double *value)
{
    *value = strcmp(text, "true") == 0;
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return true;
    if (strcmp(text, "nan") != 0 && strcmp(text + (*text == '-'), "inf") != 0)
        return gt_parse_number(text, value);
    *value = strtod(text, NULL);
    return true;
}

/* A value that a range or `edges` gives again is ignored. */
static bool add_value(gt_reader *reader, collector *c, gt_word value)
{
    if (gt_map_get(&c->all, value.text))
        return true;
    if (c->axis.values.count == GT_MAX_CASES)
        return GT_FAIL(reader->err, value.at,
                       "this sweep takes the project past the limit of %d cases", GT_MAX_CASES);
    gt_map_put(c->scratch, &c->all, value.text, value.text);
    GT_PUSH(reader->arena, &c->axis.values, value);
    return true;
}

static bool add_whole(gt_reader *reader, collector *c, int64_t value, gt_location at)
{
    return add_value(reader, c, (gt_word){gt_format(reader->arena, "%" PRId64, value), at});
}

typedef struct {
    int64_t value;
    bool given;
} bound;

static bool parse_bound(const char *text, bound *to)
{
    double real;
    to->given = text && gt_parse_number(text, &real) && fabs(real) <= 0x1p53 &&
                real == (double)(int64_t)real;
    to->value = to->given ? (int64_t)real : 0;
    return to->given;
}

static bool read_bound(gt_reader *reader, const gt_node *node, void *field)
{
    return parse_bound(node->text, field) || gt_read_refuse(reader, node, "a whole number");
}

typedef struct {
    bound from, to, step;
    bool is_edges;
} series;

/* Each power of two with its neighbours, and a few sizes that are near none: whole warps that
 * fill no usual block, and round numbers. */
static bool add_edges(gt_reader *reader, collector *c, series s, gt_location at)
{
    int64_t least = s.from.given ? s.from.value : 1;
    int64_t greatest = s.to.given ? s.to.value : USUAL_LAST_EDGE;
    bool ok = least > 0 || add_whole(reader, c, 0, at);
    for (int64_t power = 2; ok && power - 1 <= greatest; power *= 2) {
        int64_t other = power == 128 ? 96 : power == 1024 ? 1000 : power - 1;
        const int64_t sizes[] = {other, power - 1, power, power + 1};
        for (size_t i = 0; ok && i < GT_COUNT(sizes); i++)
            ok = sizes[i] < least || sizes[i] > greatest || add_whole(reader, c, sizes[i], at);
    }
    return ok;
}

static bool add_series(gt_reader *reader, collector *c, series s, gt_location at)
{
    if (s.is_edges && s.step.given)
        return GT_FAIL(reader->err, at, "'edges' takes no 'step'");
    if (!s.is_edges && !(s.from.given && s.to.given))
        return GT_FAIL(reader->err, at, "a range needs both 'from' and 'to'");
    if ((s.step.given && s.step.value < 1) ||
        (s.from.given && s.to.given && s.from.value > s.to.value))
        return GT_FAIL(reader->err, at, "a range must go up, by a step of 1 or more");
    if (s.is_edges)
        return add_edges(reader, c, s, at);
    for (int64_t value = s.from.value; value <= s.to.value;
         value += s.step.given ? s.step.value : 1) {
        if (!add_whole(reader, c, value, at))
            return false;
    }
    return true;
}

/* `edges: 300` or `edges: [32, 300]`. */
static bool read_edges(gt_reader *reader, const gt_node *node, void *field)
{
    series *s = field;
    s->is_edges = true;
    if (node->kind == GT_NODE_LIST && node->items.count == 2)
        return read_bound(reader, node->items.items[0], &s->from) &&
               read_bound(reader, node->items.items[1], &s->to);
    return parse_bound(node->text, &s->to) ||
           gt_read_refuse(reader, node, "the largest size, or the smallest and the largest");
}

/* "edges", "edges(300)", "edges(32, 300)" or "1..100". */
static bool parse_series(gt_arena *arena, const char *text, series *s)
{
    const char *dots = strstr(text, "..");
    if (dots)
        return parse_bound(
                   gt_text_trim(arena, gt_arena_strndup(arena, text, (size_t)(dots - text))),
                   &s->from) &&
               parse_bound(gt_text_trim(arena, dots + 2), &s->to);
    s->is_edges = true;
    if (!gt_text_starts_with(text, "edges(") || !gt_text_ends_with(text, ")"))
        return gt_text_equal_nocase(text, "edges");
    gt_strings ends = gt_strings_split(arena, text + strlen("edges"), "(), ");
    return (ends.count == 1 || (ends.count == 2 && parse_bound(ends.items[0], &s->from))) &&
           parse_bound(ends.items[ends.count - 1], &s->to);
}

static bool read_values(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"edges", read_edges, 0},
        {"from", read_bound, offsetof(series, from)},
        {"to", read_bound, offsetof(series, to)},
        {"step", read_bound, offsetof(series, step)},
        {0},
    };
    collector *c = field;
    series s = {0};
    gt_word value;
    if (node->kind == GT_NODE_MAP)
        return gt_read_keys(reader, node, keys, &s) && add_series(reader, c, s, node->at);
    if (!gt_read_word(reader, node, &value))
        return false;
    if (parse_series(c->scratch, value.text, &s))
        return add_series(reader, c, s, node->at);
    if (!*value.text || strpbrk(value.text, "=\r\n"))
        return GT_FAIL(reader->err, node->at,
                       "a value is part of a case's name, so it is one line of text without '='");
    if (gt_map_get(&c->written, value.text))
        return GT_FAIL(reader->err, node->at, "'%s' has the value '%s' twice", c->axis.name.text,
                       value.text);
    gt_map_put(c->scratch, &c->written, value.text, value.text);
    return add_value(reader, c, value);
}

bool gt_read_kernel_axis(gt_reader *reader, gt_word name, const gt_node *node, void *context)
{
    gt_sweep *sweep = &((gt_kernel_draft *)context)->suite->sweep;
    if (!gt_read_check_name(reader, name))
        return false;
    if (sweep->count == MAX_AXES)
        return GT_FAIL(reader->err, name.at, "the limit is %d variables in a sweep", MAX_AXES);
    GT_EACH(const gt_axis, other, *sweep) {
        if (strcmp(other->name.text, name.text) == 0)
            return gt_read_defined_twice(reader, name, other->name);
    }
    collector c = {{.name = name}, .scratch = gt_arena_open()};
    bool ok = gt_read_items(reader, node, read_values, &c);
    gt_arena_close(c.scratch);
    GT_PUSH(reader->arena, sweep, c.axis);
    return ok && (c.axis.values.count ||
                  GT_FAIL(reader->err, name.at, "'%s' has no values to sweep over", name.text));
}

static bool add_swept_define(gt_reader *reader, gt_word name, const gt_node *node, void *context)
{
    gt_kernel_draft *draft = context;
    GT_PUSH(reader->arena, &draft->target->settings.defines,
            (gt_word){gt_format(reader->arena, "%s=$%s", name.text, name.text), name.at});
    return gt_read_kernel_axis(reader, name, node, draft);
}

static bool add_entry(gt_reader *reader, gt_word name, const gt_node *node, void *draft)
{
    if (strcmp(name.text, "exclude") == 0)
        return gt_read_kernel_exclude(reader, node, draft);
    if (strcmp(name.text, "defines") == 0)
        return gt_read_entries(reader, node, add_swept_define, draft);
    return gt_read_kernel_axis(reader, name, node, draft);
}

bool gt_read_kernel_sweep(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_entries(reader, node, add_entry, field);
}

static bool add_excluded_values(gt_reader *reader, gt_word name, const gt_node *node, void *rule)
{
    gt_axis axis = {.name = name};
    if (!gt_read_words(reader, node, &axis.values))
        return false;
    GT_PUSH(reader->arena, (gt_sweep *)rule, axis);
    return axis.values.count || GT_FAIL(reader->err, name.at, "'%s' has no values", name.text);
}

static bool add_exclusion(gt_reader *reader, const gt_node *node, void *field)
{
    gt_kernel_draft *draft = field;
    gt_sweep rule = {0};
    reader->key = "exclude";
    if (node->kind != GT_NODE_MAP)
        return gt_read_expressions(reader, node, &draft->suite->conditions);
    if (!gt_read_entries(reader, node, add_excluded_values, &rule))
        return false;
    GT_PUSH(reader->arena, &draft->exclusions, rule);
    return rule.count || GT_FAIL(reader->err, node->at, "this names no sweep variable to exclude");
}

bool gt_read_kernel_exclude(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_exclusion, field);
}
