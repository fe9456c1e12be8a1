/* Expands a kernel suite's sweep: which combinations run, in what order, and from what code. */
#include "base/text.h"
#include "config/kernel/names.h"
#include "config/kernel/sections.h"
#include "config/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INSTANCES = 1000 };

static bool is_same_value(const char *a, const char *b)
{
    double first, second;
    return strcmp(a, b) == 0 ||
           (gt_kernel_number(a, &first) && gt_kernel_number(b, &second) && first == second);
}

static bool holds(gt_words values, const char *text)
{
    GT_EACH(const gt_word, value, values) {
        if (is_same_value(value->text, text))
            return true;
    }
    return false;
}

/* A rule that could match nothing is a mistake, and would leave its cases in. */
static bool check_exclusion(gt_reader *reader, const gt_kernel_suite *suite, const gt_axis *part)
{
    int axis = gt_kernel_find_axis(suite, part->name.text);
    if (axis < 0) {
        gt_strings known = {0};
        GT_EACH(const gt_axis, other, suite->sweep)
            gt_strings_add(reader->arena, &known, other->name.text);
        gt_error_set(reader->err, part->name.at, "'%s' is not a variable of the sweep",
                     part->name.text);
        return gt_read_suggest(reader, part->name.text, known);
    }
    GT_EACH(const gt_word, value, part->values) {
        if (!holds(suite->sweep.items[axis].values, value->text))
            return GT_FAIL(reader->err, value->at, "the sweep never gives '%s' the value '%s'",
                           part->name.text, value->text);
    }
    return true;
}

static bool is_excluded(const gt_kernel_draft *draft, uint32_t combination)
{
    GT_EACH(const gt_sweep, rule, draft->exclusions) {
        bool matches = true;
        GT_EACH(const gt_axis, part, *rule) {
            size_t axis = (size_t)gt_kernel_find_axis(draft->suite, part->name.text);
            matches = matches && holds(part->values,
                                       gt_sweep_value(draft->suite->sweep, combination, axis).text);
        }
        if (matches)
            return true;
    }
    return false;
}

typedef struct {
    double size;
    uint32_t rank, original;
} ranked;

static int compare_ranked(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

/* The values of an axis as they are written, each with its number and its place in order. Words
 * keep the order that they have. */
static const ranked *rank_values(gt_arena *arena, gt_words values, bool is_text)
{
    ranked *sorted = gt_arena_alloc(arena, values.count * sizeof *sorted);
    ranked *written = gt_arena_alloc(arena, values.count * sizeof *written);
    for (uint32_t i = 0; i < values.count; i++) {
        double number = 1;
        if (!is_text)
            gt_kernel_number(values.items[i].text, &number);
        sorted[i] = (ranked){isnan(number) ? INFINITY : number, i, i};
    }
    qsort(sorted, values.count, sizeof *sorted, compare_ranked);
    for (uint32_t i = 0; i < values.count; i++)
        written[sorted[i].original] = (ranked){sorted[i].size, i, sorted[i].original};
    return written;
}

/* By the product of the values that size the buffers, and then by each value in turn. */
static void sort_smallest_first(gt_kernel_suite *suite)
{
    gt_arena *scratch = gt_arena_open();
    ranked *cases = gt_arena_alloc(scratch, suite->cases.count * sizeof *cases);
    for (uint32_t i = 0; i < suite->cases.count; i++)
        cases[i] = (ranked){1, 0, suite->cases.items[i]};
    uint32_t stride = 1;
    for (uint32_t axis = suite->sweep.count; axis-- > 0;) {
        gt_words words = suite->sweep.items[axis].values;
        const ranked *values = rank_values(scratch, words, suite->uses[axis].kind == GT_AXIS_TEXT);
        for (uint32_t i = 0; i < suite->cases.count; i++) {
            const ranked *value = &values[cases[i].original / stride % words.count];
            cases[i].rank += value->rank * stride;
            cases[i].size *= suite->uses[axis].is_size ? fabs(value->size) + 0.5 : 1;
        }
        stride *= words.count;
    }
    qsort(cases, suite->cases.count, sizeof *cases, compare_ranked);
    for (uint32_t i = 0; i < suite->cases.count; i++)
        suite->cases.items[i] = cases[i].original;
    gt_arena_close(scratch);
}

/* In the order of the sweep, which the values that are not compiled in cannot change. */
static gt_combinations distinct(gt_arena *arena, const gt_kernel_suite *suite, gt_binding binding)
{
    size_t size = gt_sweep_size(suite->sweep);
    bool *is_needed = gt_alloc(size);
    gt_combinations found = {0};
    GT_EACH(const uint32_t, combination, suite->cases)
        is_needed[gt_kernel_project(suite, *combination, binding)] = true;
    for (uint32_t i = 0; i < size; i++) {
        if (is_needed[i])
            GT_PUSH(arena, &found, i);
    }
    free(is_needed);
    return found;
}

bool gt_kernel_choose_cases(gt_reader *reader, gt_kernel_draft *draft)
{
    gt_kernel_suite *suite = draft->suite;
    size_t size = gt_sweep_size(suite->sweep);
    gt_location at = suite->sweep.count ? suite->sweep.items[0].name.at : draft->target->name.at;
    reader->cases += size - 1;
    if (reader->cases > GT_MAX_CASES)
        return GT_FAIL(reader->err, at, "this sweep takes the project past the limit of %d cases",
                       GT_MAX_CASES);
    GT_EACH(const gt_sweep, rule, draft->exclusions) {
        GT_EACH(const gt_axis, part, *rule) {
            if (!check_exclusion(reader, suite, part))
                return false;
        }
    }
    for (uint32_t i = 0; i < size; i++) {
        if (!is_excluded(draft, i))
            GT_PUSH(reader->arena, &suite->cases, i);
    }
    if (!suite->cases.count)
        return GT_FAIL(reader->err, at, "'exclude' leaves no case of this sweep");
    sort_smallest_first(suite);
    suite->instances = distinct(reader->arena, suite, GT_PER_INSTANCE);
    suite->programs = distinct(reader->arena, suite, GT_PER_PROGRAM);
    return suite->instances.count <= MAX_INSTANCES ||
           GT_FAIL(reader->err, at,
                   "this sweep has %u combinations of types, template arguments and defines to "
                   "compile; the limit is %d",
                   suite->instances.count, MAX_INSTANCES);
}
