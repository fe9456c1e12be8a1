/* Reads an entry of `kernels`. */
#include "base/text.h"
#include "config/kernel/sections.h"
#include "config/kernel/text.h"
#include "config/sections.h"

#include <string.h>

/* A list, or one text: "a, b", "(a, b)" or "dim3(a, b)". */
static bool read_dimensions(gt_reader *reader, const gt_node *node, void *field)
{
    gt_words *sizes = field;
    gt_word whole;
    if (node->kind == GT_NODE_LIST) {
        if (!gt_read_expressions(reader, node, sizes))
            return false;
    } else if (gt_read_code(reader, node, &whole)) {
        const char *inside = gt_code_inside(reader->arena, whole.text, "dim3");
        inside = inside ? inside : gt_code_inside(reader->arena, whole.text, "");
        gt_strings parts = gt_code_split(reader->arena, inside ? inside : whole.text, ',');
        GT_EACH(const char *, part, parts)
            GT_PUSH(reader->arena, sizes, (gt_word){*part, whole.at});
    } else {
        return false;
    }
    return sizes->count <= 3 ||
           GT_FAIL(reader->err, node->at, "'%s' takes one to three sizes, not %u", reader->key,
                   sizes->count);
}

/* One statement or several, in one text or in a list. */
static bool read_statements(gt_reader *reader, const gt_node *node, void *field)
{
    gt_words written = {0};
    gt_strings statements = {0};
    if (!gt_read_words(reader, node, &written))
        return false;
    GT_EACH(gt_word, word, written) {
        if (!gt_code_clean(reader->arena, word, true, reader->err))
            return false;
        /* A bare name would be a statement that does nothing. */
        if (!strchr(word->text, '('))
            return GT_FAIL(reader->err, word->at, "'%s' takes a call such as f(x, n), not '%s'",
                           reader->key, word->text);
        gt_strings_add(reader->arena, &statements, word->text);
    }
    *(gt_word *)field = (gt_word){gt_strings_join(reader->arena, statements, "; "), node->at};
    return statements.count || GT_FAIL(reader->err, node->at, "'%s' is empty", reader->key);
}

/* `source_key` may be NULL. */
static bool read_call(gt_reader *reader, const gt_node *node, gt_kernel_call *call,
                      const gt_key *source_key)
{
    static const gt_key keys[] = {
        {"function", gt_read_code, offsetof(gt_kernel_call, function)},
        {"call", read_statements, offsetof(gt_kernel_call, call)},
        {0},
    };
    if (node->kind == GT_NODE_TEXT && !strchr(node->text, '('))
        return gt_read_code(reader, node, &call->function);
    if (node->kind != GT_NODE_MAP)
        return read_statements(reader, node, &call->call);
    if (!gt_read_tables(
            reader, node,
            (gt_key_table[]){{keys, .object = call}, {source_key, .object = call}, {0}}))
        return false;
    return !call->function.text != !call->call.text ||
           GT_FAIL(reader->err, node->at, "'%s' needs either a 'function' or a 'call'",
                   reader->key);
}

static bool read_launcher(gt_reader *reader, const gt_node *node, void *field)
{
    return read_call(reader, node, field, NULL);
}

static bool read_reference(gt_reader *reader, const gt_node *node, void *field)
{
    static const gt_key keys[] = {{"source", gt_read_word, offsetof(gt_kernel_call, source)}, {0}};
    return read_call(reader, node, field, keys);
}

static bool check_launch(gt_reader *reader, gt_word name, gt_kernel_suite *suite)
{
    if (gt_kernel_call_is_given(&suite->launcher)) {
        const gt_word *extra = suite->kernel.text   ? &suite->kernel
                               : suite->grid.count  ? suite->grid.items
                               : suite->block.count ? suite->block.items
                               : suite->shared.text ? &suite->shared
                                                    : NULL;
        return !extra || GT_FAIL(reader->err, extra->at,
                                 "a suite with a 'launcher' has no 'kernel', 'grid', 'block' or "
                                 "'shared': the launcher chooses them");
    }
    if (!suite->grid.count || !suite->block.count)
        return GT_FAIL(reader->err, name.at, "kernel suite '%s' has no '%s'", name.text,
                       suite->grid.count ? "block" : "grid");
    if (suite->kernel.text)
        return true;
    suite->kernel = name;
    const char *first = gt_arena_strndup(reader->arena, name.text, strcspn(name.text, "<:"));
    if (gt_text_is_identifier(first))
        return gt_code_clean(reader->arena, &suite->kernel, false, reader->err);
    gt_error_set(reader->err, name.at, "kernel suite '%s' has no 'kernel'", name.text);
    return GT_HINT(reader->err, "it can be left out only where the suite has the kernel's name");
}

static bool check_outputs(gt_reader *reader, gt_word name, const gt_kernel_suite *suite)
{
    bool has_reference = gt_kernel_call_is_given(&suite->reference), checks = false;
    GT_EACH(gt_kernel_variable *const, each, suite->variables) {
        const gt_kernel_variable *v = *each;
        if (v->expect.kind == GT_DATA_REFERENCE && !has_reference)
            return GT_FAIL(reader->err, v->expect.at, "kernel suite '%s' has no 'reference'",
                           name.text);
        if (v->tolerance && !v->expect.kind && !has_reference)
            return GT_FAIL(reader->err, v->name.at, "'%s' has a 'tolerance', but no 'expect'",
                           v->path);
        checks |= v->expect.kind || (has_reference && v->is_buffer && !v->scratch.value);
    }
    if (checks)
        return true;
    gt_error_set(reader->err, name.at, "kernel suite '%s' checks nothing", name.text);
    return GT_HINT(reader->err, "give a buffer an 'expect', or the suite a 'reference'");
}

static gt_node *copy_map(gt_arena *arena, const gt_node *map)
{
    gt_node *copy = memcpy(gt_arena_alloc(arena, sizeof *copy), map, sizeof *copy);
    size_t bytes = map->items.count * sizeof *map->items.items;
    copy->items.items = memcpy(gt_arena_alloc(arena, bytes), map->items.items, bytes);
    return copy;
}

/* `defines: {TILE: [8, 16]}` is short for a sweep over TILE and `defines: {TILE: $TILE}`. Returns
 * the suite's mapping in that form, and puts the names and lists that it took out in `swept`. */
static const gt_node *lift_swept_defines(gt_arena *arena, const gt_node *suite, gt_node *swept)
{
    for (uint32_t i = 0; suite->kind == GT_NODE_MAP && i < suite->items.count; i += 2) {
        const gt_node *written = suite->items.items[i + 1];
        if (strcmp(suite->items.items[i]->text, "defines") != 0 || written->kind != GT_NODE_MAP ||
            !written->items.count)
            continue;
        gt_node *copy = copy_map(arena, suite), *defines = copy_map(arena, written);
        copy->items.items[i + 1] = defines;
        for (uint32_t k = 0; k < written->items.count; k += 2) {
            const gt_node *name = written->items.items[k], *values = written->items.items[k + 1];
            if (values->kind != GT_NODE_LIST)
                continue;
            gt_node *mention = gt_arena_alloc(arena, sizeof *mention);
            *mention =
                (gt_node){values->at, gt_format(arena, "$%s", name->text), .kind = GT_NODE_TEXT};
            defines->items.items[k + 1] = mention;
            GT_PUSH(arena, &swept->items, name);
            GT_PUSH(arena, &swept->items, values);
        }
        return copy;
    }
    return suite;
}

/* The suite's own keys fill the draft and the suite alike, so the one holds the other. */
typedef struct {
    gt_kernel_draft draft;
    gt_kernel_suite suite;
} reading;

bool gt_read_kernel_suite(gt_reader *reader, const gt_node *node, gt_target *target)
{
    static const gt_key keys[] = {
        {"source", gt_read_word, offsetof(reading, suite.source)},
        {"kernel", gt_read_code, offsetof(reading, suite.kernel)},
        {"launcher", read_launcher, offsetof(reading, suite.launcher)},
        {"reference", read_reference, offsetof(reading, suite.reference)},
        {"grid", read_dimensions, offsetof(reading, suite.grid)},
        {"block", read_dimensions, offsetof(reading, suite.block)},
        {"shared", gt_read_expression, offsetof(reading, suite.shared)},
        {"sweep", gt_read_kernel_sweep, offsetof(reading, draft)},
        {"exclude", gt_read_kernel_exclude, offsetof(reading, draft)},
        {"args", gt_read_kernel_args, offsetof(reading, draft)},
        {"buffers", gt_read_kernel_buffers, offsetof(reading, draft)},
        {"constants", gt_read_kernel_constants, offsetof(reading, draft)},
        {0},
    };
    reading *r = gt_arena_alloc(reader->arena, sizeof *r);
    gt_node swept = {.kind = GT_NODE_MAP};
    r->draft = (gt_kernel_draft){&r->suite, .target = target};
    target->suite = &r->suite;
    node = lift_swept_defines(reader->arena, node, &swept);
    if (!gt_read_settings(reader, node, &target->settings, &(gt_key_table){keys, .object = r}) ||
        !gt_read_entries(reader, &swept, gt_read_kernel_axis, &r->draft))
        return false;
    if (!r->suite.source.text)
        return GT_FAIL(reader->err, target->name.at, "kernel suite '%s' has no 'source'",
                       target->name.text);
    return check_launch(reader, target->name, &r->suite) &&
           check_outputs(reader, target->name, &r->suite) && gt_kernel_link(reader, &r->draft) &&
           gt_kernel_choose_cases(reader, &r->draft);
}
