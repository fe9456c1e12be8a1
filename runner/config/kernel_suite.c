/* Reads an entry of `kernels`. */
#include "base/text.h"
#include "base/units.h"
#include "config/kernel_model.h"
#include "config/sections.h"

#include <string.h>

static bool read_expression(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_word(reader, node, field))
        return false;
    return node->text[strspn(node->text, " \t\n")] ||
           gt_read_refuse(reader, node, "a C expression");
}

static bool read_fill(gt_reader *reader, const gt_node *node, void *field)
{
    if (node->kind == GT_NODE_MAP)
        return GT_FAIL(reader->err, node->at,
                       "this version of gputest fills with 'random', 'zeros' or a C expression");
    if (!read_expression(reader, node, field))
        return false;
    gt_word *fill = field;
    if (gt_text_equal_nocase(fill->text, "random"))
        fill->text = "random";
    else if (gt_text_equal_nocase(fill->text, "zeros"))
        fill->text = "0";
    return true;
}

static bool read_dimensions(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_words(reader, node, field))
        return false;
    uint32_t count = ((gt_words *)field)->count;
    return (count >= 1 && count <= 3) ||
           GT_FAIL(reader->err, node->at, "'%s' takes one to three sizes, not %u", reader->key,
                   count);
}

bool gt_read_tolerance(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"rtol", gt_read_amount, offsetof(gt_tolerance, rtol)},
        {"atol", gt_read_amount, offsetof(gt_tolerance, atol)},
        {"ulp", gt_read_amount, offsetof(gt_tolerance, ulp)},
        {0},
    };
    gt_tolerance *tolerance = gt_arena_alloc(reader->arena, sizeof *tolerance);
    *(const gt_tolerance **)field = node->items.count ? tolerance : NULL;
    return gt_read_keys(reader, node, keys, tolerance);
}

/* The names become variables of the generated program. */
static bool check_name(gt_reader *reader, gt_word name)
{
    if (!gt_text_is_identifier(name.text) || gt_text_starts_with(name.text, "gt_"))
        return GT_FAIL(reader->err, name.at, "'%s' must be a C name that does not start with 'gt_'",
                       name.text);
    return strcmp(name.text, "i") != 0 ||
           GT_FAIL(reader->err, name.at, "'i' is taken: it is the index in 'fill' and 'expect'");
}

static bool check_arg(gt_reader *reader, const gt_kernel_arg *arg)
{
    const char *name = arg->name.text;
    if (!arg->type.text)
        return GT_FAIL(reader->err, arg->name.at, "argument '%s' has no 'type'", name);
    if (strchr(arg->type.text, '*')) {
        gt_error_set(reader->err, arg->type.at, "the type of '%s' is a pointer", name);
        return GT_HINT(reader->err, "give the type of one element; 'count' makes it a buffer");
    }
    if (!arg->count.text == !arg->value.text)
        return GT_FAIL(reader->err, arg->name.at,
                       "argument '%s' needs either a 'value' or, for a buffer, a 'count'", name);
    if (arg->value.text && (arg->fill.text || arg->expect.text || arg->scratch.given))
        return GT_FAIL(reader->err, arg->name.at,
                       "'fill', 'expect' and 'scratch' are for buffers, but '%s' has no 'count'",
                       name);
    return !(arg->expect.text && arg->scratch.value) ||
           GT_FAIL(reader->err, arg->name.at, "buffer '%s' has both 'expect' and 'scratch'", name);
}

static bool add_arg(gt_reader *reader, gt_word name, const gt_node *node, void *field)
{
    static const gt_key keys[] = {
        {"type", read_expression, offsetof(gt_kernel_arg, type)},
        {"value", read_expression, offsetof(gt_kernel_arg, value)},
        {"count", read_expression, offsetof(gt_kernel_arg, count)},
        {"fill", read_fill, offsetof(gt_kernel_arg, fill)},
        {"expect", read_expression, offsetof(gt_kernel_arg, expect)},
        {"scratch", gt_read_flag, offsetof(gt_kernel_arg, scratch)},
        {0},
    };
    gt_kernel_arg arg = {.name = name};
    if (!check_name(reader, name) || !gt_read_keys(reader, node, keys, &arg) ||
        !check_arg(reader, &arg))
        return false;
    GT_PUSH(reader->arena, &((gt_kernel_suite *)field)->args, arg);
    return true;
}

static bool read_args(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_entries(reader, node, add_arg, field);
}

static bool read_numeric_sweep(gt_reader *reader, const gt_node *node, void *field)
{
    if (!gt_read_sweep(reader, node, field))
        return false;
    GT_EACH(const gt_axis, axis, *(gt_sweep *)field) {
        if (!check_name(reader, axis->name))
            return false;
        GT_EACH(const gt_word, value, axis->values) {
            double number;
            if (!gt_parse_number(value->text, &number))
                return GT_FAIL(reader->err, value->at,
                               "a kernel suite sweeps over numbers, and '%s' is not one",
                               value->text);
        }
    }
    return true;
}

static bool check_complete(gt_reader *reader, gt_word name, const gt_kernel_suite *suite)
{
    const char *missing = !suite->source.text   ? "source"
                          : !suite->grid.count  ? "grid"
                          : !suite->block.count ? "block"
                                                : NULL;
    if (missing)
        return GT_FAIL(reader->err, name.at, "kernel suite '%s' has no '%s'", name.text, missing);
    GT_EACH(const gt_kernel_arg, arg, suite->args) {
        if (arg->expect.text)
            return true;
    }
    gt_error_set(reader->err, name.at, "kernel suite '%s' checks nothing", name.text);
    return GT_HINT(reader->err, "give at least one buffer in 'args' an 'expect'");
}

bool gt_read_kernel_suite(gt_reader *reader, const gt_node *node, gt_target *target)
{
    static const gt_key keys[] = {
        {"source", gt_read_word, offsetof(gt_kernel_suite, source)},
        {"kernel", read_expression, offsetof(gt_kernel_suite, kernel)},
        {"sweep", read_numeric_sweep, offsetof(gt_kernel_suite, sweep)},
        {"grid", read_dimensions, offsetof(gt_kernel_suite, grid)},
        {"block", read_dimensions, offsetof(gt_kernel_suite, block)},
        {"shared", read_expression, offsetof(gt_kernel_suite, shared)},
        {"args", read_args, 0},
        {"reference", NULL, 0},
        {0},
    };
    gt_kernel_suite *suite = gt_arena_alloc(reader->arena, sizeof *suite);
    suite->kernel = target->name;
    target->suite = suite;
    return gt_read_settings(reader, node, &target->settings, &(gt_key_table){keys, suite}) &&
           check_complete(reader, target->name, suite);
}
