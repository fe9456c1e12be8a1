/* Reads a kernel suite's `args`, `buffers` and `constants`. */
#include "base/text.h"
#include "config/kernel/sections.h"
#include "config/kernel/text.h"
#include "config/kernel/types.h"
#include "config/sections.h"

#include <string.h>

enum { MAX_VARIABLES = 1000 };

/* Where the entries of a mapping go. */
typedef struct {
    gt_kernel_suite *suite;
    gt_kernel_role role;
    gt_kernel_variable *parent;
} section;

bool gt_read_check_name(gt_reader *reader, gt_word name)
{
    if (!gt_text_is_identifier(name.text) || gt_text_starts_with(name.text, "gt_"))
        return GT_FAIL(reader->err, name.at, "'%s' must be a C name that does not start with 'gt_'",
                       name.text);
    return strcmp(name.text, "i") != 0 ||
           GT_FAIL(reader->err, name.at, "'i' is taken: it is the index in 'fill' and 'expect'");
}

static bool add_variable(gt_reader *reader, gt_word name, const gt_node *node, void *context);

static bool read_fields(gt_reader *reader, const gt_node *node, void *inner)
{
    return gt_read_entries(reader, node, add_variable, inner);
}

/* A mapping with values gives a struct's fields by name. */
static bool read_value(gt_reader *reader, const gt_node *node, void *inner)
{
    if (node->kind == GT_NODE_MAP && node->items.count &&
        node->items.items[1]->kind != GT_NODE_EMPTY)
        return read_fields(reader, node, inner);
    return gt_read_initializer(reader, node, &((section *)inner)->parent->value);
}

/* A constant array of numbers may give its elements as its value, as its definition would. */
static void take_value_as_fill(gt_arena *arena, gt_kernel_variable *v)
{
    const char *inside = *v->value.text == '{' ? gt_code_inside(arena, v->value.text, "") : NULL;
    const char *type = gt_type_spell(arena, v->type.text);
    if (!inside || !*inside ||
        !(v->count.text || gt_type_is_c_number(arena, type) || gt_type_is_narrow(type)))
        return;
    gt_strings items = gt_code_split(arena, inside, ',');
    v->fill = (gt_kernel_data){GT_DATA_LIST, .at = v->value.at};
    GT_EACH(const char *, item, items) {
        if (**item)
            GT_PUSH(arena, &v->fill.expressions, (gt_word){*item, v->value.at});
    }
    if (!v->count.text)
        v->count = (gt_word){gt_format(arena, "%u", v->fill.expressions.count), v->value.at};
    v->value.text = NULL;
}

static bool check_buffer(gt_reader *reader, const gt_kernel_variable *v)
{
    const char *star = strrchr(v->type.text, '*');
    if (star && !strchr(star, '>')) {
        gt_error_set(reader->err, v->type.at, "the type of '%s' is a pointer", v->path);
        return GT_HINT(reader->err, "give the type of one element; 'count' makes it a buffer");
    }
    if (v->tolerance && v->scratch.value)
        return GT_FAIL(reader->err, v->name.at, "buffer '%s' has both 'tolerance' and 'scratch'",
                       v->path);
    return !(v->expect.kind && v->scratch.value) ||
           GT_FAIL(reader->err, v->name.at, "buffer '%s' has both 'expect' and 'scratch'", v->path);
}

static bool check_variable(gt_reader *reader, gt_kernel_variable *v)
{
    static const char *const nouns[] = {"argument", "field", "buffer", "constant"};
    const char *noun = nouns[v->role];
    if (v->role == GT_CONSTANT && v->type.text && v->value.text && !v->fill.kind)
        take_value_as_fill(reader->arena, v);
    bool has_value = v->value.text || v->fields.count;
    v->is_buffer = v->count.text || v->fill.kind == GT_DATA_FILE ||
                   v->expect.kind == GT_DATA_FILE ||
                   (v->role == GT_CONSTANT && !has_value && (v->fill.kind || v->expect.kind));
    if (!v->type.text && (v->is_buffer || v->role != GT_FIELD))
        return GT_FAIL(reader->err, v->name.at, "%s '%s' has no 'type'", noun, v->path);
    if (v->value.text && v->fields.count)
        return GT_FAIL(reader->err, v->name.at, "%s '%s' has both a 'value' and 'fields'", noun,
                       v->path);
    if (v->is_buffer == has_value)
        return GT_FAIL(reader->err, v->name.at,
                       "%s '%s' needs either a 'value' or, for a buffer, a 'count'", noun, v->path);
    if (v->is_buffer)
        return check_buffer(reader, v);
    return !(v->fill.kind || v->expect.kind || v->scratch.given || v->tolerance) ||
           GT_FAIL(reader->err, v->name.at,
                   "'fill', 'expect', 'scratch' and 'tolerance' are for buffers, but '%s' has no "
                   "'count'",
                   v->path);
}

/* To YAML, NULL means that no value is given. Here it is C's. */
static bool take_null(const gt_node *node, gt_word *value)
{
    bool is_null = node->kind == GT_NODE_EMPTY && gt_text_equal_nocase(node->text, "null");
    if (is_null)
        *value = (gt_word){"nullptr", node->at};
    return is_null;
}

static bool read_variable(gt_reader *reader, const gt_node *node, const section *in,
                          gt_kernel_variable *v)
{
    static const gt_key keys[] = {
        {"type", gt_read_code, offsetof(gt_kernel_variable, type)},
        {"count", gt_read_expression, offsetof(gt_kernel_variable, count)},
        {"fill", gt_read_fill, offsetof(gt_kernel_variable, fill)},
        {"expect", gt_read_expect, offsetof(gt_kernel_variable, expect)},
        {"scratch", gt_read_flag, offsetof(gt_kernel_variable, scratch)},
        {"tolerance", gt_read_tolerance, offsetof(gt_kernel_variable, tolerance)},
        {0},
    };
    static const gt_key value_keys[] = {{"value", read_value, 0}, {"fields", read_fields, 0}, {0}};
    static const gt_key constant_keys[] = {
        {"symbol", gt_read_code, offsetof(gt_kernel_variable, symbol)}, {0}};
    if (v->role == GT_FIELD && node->kind != GT_NODE_MAP)
        return take_null(node, &v->value) || gt_read_initializer(reader, node, &v->value);
    for (uint32_t i = 0; node->kind == GT_NODE_MAP && i < node->items.count; i += 2) {
        if (strcmp(node->items.items[i]->text, "value") == 0)
            take_null(node->items.items[i + 1], &v->value);
    }
    section inner = {in->suite, GT_FIELD, v};
    v->symbol = v->name;
    const gt_key_table tables[] = {{keys, .object = v},
                                   {value_keys, .object = &inner},
                                   {v->role == GT_CONSTANT ? constant_keys : NULL, .object = v},
                                   {0}};
    return gt_read_tables(reader, node, tables);
}

static bool add_variable(gt_reader *reader, gt_word name, const gt_node *node, void *context)
{
    const section *in = context;
    gt_kernel_variables *all = &in->suite->variables;
    gt_kernel_variable *v = gt_arena_alloc(reader->arena, sizeof *v);
    *v = (gt_kernel_variable){name, name.text, all->count, in->role, .parent = in->parent};
    /* A field is reached through its struct, so it may be called i. */
    if (!(in->parent && strcmp(name.text, "i") == 0) && !gt_read_check_name(reader, name))
        return false;
    if (all->count == MAX_VARIABLES)
        return GT_FAIL(reader->err, name.at, "the limit is %d arguments, buffers and constants",
                       MAX_VARIABLES);
    if (in->parent) {
        v->path = gt_format(reader->arena, "%s.%s", in->parent->path, name.text);
        GT_PUSH(reader->arena, &in->parent->fields, v);
    }
    GT_EACH(gt_kernel_variable *, other, *all) {
        if (strcmp((*other)->path, v->path) == 0)
            return gt_read_defined_twice(reader, name, (*other)->name);
    }
    GT_PUSH(reader->arena, all, v);
    return read_variable(reader, node, in, v) && check_variable(reader, v);
}

static bool read_section(gt_reader *reader, const gt_node *node, const gt_kernel_draft *draft,
                         gt_kernel_role role)
{
    return gt_read_entries(reader, node, add_variable, &(section){draft->suite, role, NULL});
}

bool gt_read_kernel_args(gt_reader *reader, const gt_node *node, void *field)
{
    return read_section(reader, node, field, GT_ARGUMENT);
}

bool gt_read_kernel_buffers(gt_reader *reader, const gt_node *node, void *field)
{
    return read_section(reader, node, field, GT_HELPER);
}

bool gt_read_kernel_constants(gt_reader *reader, const gt_node *node, void *field)
{
    return read_section(reader, node, field, GT_CONSTANT);
}
