/* Reads the C text of a kernel suite, and a buffer's `fill` and `expect`. */
#include "base/text.h"
#include "config/kernel/sections.h"
#include "config/kernel/text.h"
#include "protocol/gputest_specials.h"

#include <string.h>

enum {
    USUAL_SPECIALS =
        GT_HARNESS_NANS | GT_HARNESS_INFINITIES | GT_HARNESS_DENORMALS | GT_HARNESS_ZEROS
};

bool gt_read_code(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word *word = field;
    if (!gt_read_word(reader, node, word) ||
        !gt_code_clean(reader->arena, word, false, reader->err))
        return false;
    return *word->text || gt_read_refuse(reader, node, "C text");
}

bool gt_read_expression(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const spellings[][2] = {
        {"nan", "NAN"},       {".nan", "NAN"},       {"inf", "INFINITY"},
        {".inf", "INFINITY"}, {"-inf", "-INFINITY"}, {"-.inf", "-INFINITY"},
    };
    gt_word *word = field;
    if (!gt_read_code(reader, node, word))
        return false;
    for (size_t i = 0; i < GT_COUNT(spellings); i++) {
        /* INF may well be the user's own. */
        if (gt_text_equal_nocase(word->text, spellings[i][0]) && !strstr(word->text, "INF"))
            word->text = spellings[i][1];
    }
    /* C's comma operator would silently drop all but the last. */
    return gt_code_split(reader->arena, word->text, ',').count == 1 ||
           gt_read_refuse(reader, node, "one C expression");
}

static bool add_expression(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word word;
    if (!gt_read_expression(reader, node, &word))
        return false;
    GT_PUSH(reader->arena, (gt_words *)field, word);
    return true;
}

bool gt_read_expressions(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_expression, field) &&
           (((gt_words *)field)->count ||
            GT_FAIL(reader->err, node->at, "'%s' is empty", reader->key));
}

/* To YAML, C's {a, b} is a mapping whose keys have no values. */
static bool is_brace_list(const gt_node *node)
{
    if (node->kind != GT_NODE_MAP)
        return false;
    GT_EACH_ENTRY(entry, node) {
        if (entry[1]->kind != GT_NODE_EMPTY)
            return false;
    }
    return true;
}

bool gt_read_initializer(gt_reader *reader, const gt_node *node, void *field)
{
    bool is_map = is_brace_list(node);
    if (node->kind != GT_NODE_LIST && !is_map)
        return gt_read_expression(reader, node, field);
    gt_strings items = {0};
    for (uint32_t i = 0; i < node->items.count; i += is_map ? 2 : 1) {
        gt_word item;
        if (!gt_read_initializer(reader, node->items.items[i], &item))
            return false;
        gt_strings_add(reader->arena, &items, item.text);
    }
    *(gt_word *)field = (gt_word){
        gt_format(reader->arena, "{%s}", gt_strings_join(reader->arena, items, ", ")), node->at};
    return true;
}

static bool is_word(const gt_node *node, const char *word)
{
    return node->text && gt_text_equal_nocase(node->text, word);
}

/* The keys of a `fill` that is a mapping. */
typedef struct {
    gt_kernel_data *data;
    gt_word least, greatest;
} fill_keys;

static const gt_key range_keys[] = {
    {"min", gt_read_expression, offsetof(fill_keys, least)},
    {"max", gt_read_expression, offsetof(fill_keys, greatest)},
    {0},
};

static bool read_range(gt_reader *reader, const gt_node *node, void *field)
{
    fill_keys *keys = field;
    gt_words ends = {0};
    keys->data->kind = GT_DATA_RANDOM;
    if (node->kind == GT_NODE_MAP)
        return gt_read_keys(reader, node, range_keys, keys);
    if (is_word(node, "true"))
        return true;
    if (node->kind != GT_NODE_LIST || node->items.count != 2)
        return gt_read_refuse(reader, node, "the two ends of a range, such as [0, 10]");
    if (!gt_read_expressions(reader, node, &ends))
        return false;
    keys->least = ends.items[0];
    keys->greatest = ends.items[ends.count - 1];
    return true;
}

static bool add_special(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"nan", "inf", "denormal", "zero", "extreme", "true", NULL};
    static const unsigned kinds[] = {GT_HARNESS_NANS,  GT_HARNESS_INFINITIES, GT_HARNESS_DENORMALS,
                                     GT_HARNESS_ZEROS, GT_HARNESS_EXTREMES,   USUAL_SPECIALS};
    int index;
    if (!gt_read_choice(reader, node, names, &index))
        return false;
    ((fill_keys *)field)->data->specials |= kinds[index];
    return true;
}

static bool read_specials(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_special, field);
}

static bool read_file(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word *file = field;
    return gt_read_word(reader, node, file) &&
           ((*file->text && !strpbrk(file->text, "\r\n")) ||
            gt_read_refuse(reader, node, "the name of a .npy file"));
}

static const gt_key file_keys[] = {{"file", read_file, offsetof(gt_kernel_data, file)}, {0}};

static bool read_fill_keys(gt_reader *reader, const gt_node *node, gt_kernel_data *data)
{
    static const gt_key random_keys[] = {
        {"random", read_range, 0}, {"special", read_specials, 0}, {0}};
    fill_keys keys = {.data = data};
    const gt_key_table tables[] = {{random_keys, .object = &keys},
                                   {range_keys, .object = &keys},
                                   {file_keys, .object = data},
                                   {0}};
    if (!gt_read_tables(reader, node, tables))
        return false;
    if (!keys.least.text != !keys.greatest.text)
        return GT_FAIL(reader->err, node->at, "a random range needs both 'min' and 'max'");
    if (keys.least.text) {
        GT_PUSH(reader->arena, &data->expressions, keys.least);
        GT_PUSH(reader->arena, &data->expressions, keys.greatest);
    }
    bool is_random = data->kind == GT_DATA_RANDOM || keys.least.text || data->specials;
    data->kind = is_random ? GT_DATA_RANDOM : GT_DATA_FILE;
    return is_random != (data->file.text != NULL) ||
           GT_FAIL(reader->err, node->at, "'fill' takes either a 'file' or random values");
}

/* An expression, a list of them, or C's braces. */
static bool read_computed(gt_reader *reader, const gt_node *node, gt_kernel_data *data)
{
    gt_word word;
    data->kind = node->kind == GT_NODE_LIST ? GT_DATA_LIST : GT_DATA_EXPRESSION;
    if (node->kind != GT_NODE_MAP)
        return gt_read_expressions(reader, node, &data->expressions);
    if (!gt_read_initializer(reader, node, &word))
        return false;
    GT_PUSH(reader->arena, &data->expressions, word);
    return true;
}

static bool has_keys(const gt_node *node)
{
    return node->kind == GT_NODE_MAP && !(is_brace_list(node) && node->items.count > 2);
}

/* random(0, 10) */
static bool read_random_call(gt_reader *reader, gt_word call, gt_kernel_data *data)
{
    const char *inside = gt_code_inside(reader->arena, call.text, "random");
    if (!inside)
        return true;
    gt_strings ends = gt_code_split(reader->arena, inside, ',');
    if (ends.count != 2 || !*ends.items[0] || !*ends.items[1])
        return GT_FAIL(reader->err, call.at, "random() takes the two ends of a range");
    *data = (gt_kernel_data){GT_DATA_RANDOM, .at = data->at};
    GT_EACH(const char *, end, ends)
        GT_PUSH(reader->arena, &data->expressions, (gt_word){*end, call.at});
    return true;
}

bool gt_read_fill(gt_reader *reader, const gt_node *node, void *field)
{
    gt_kernel_data *data = field;
    data->at = node->at;
    if (has_keys(node))
        return read_fill_keys(reader, node, data);
    data->specials = is_word(node, "special") || is_word(node, "specials") ? USUAL_SPECIALS : 0;
    data->kind = data->specials || is_word(node, "random")         ? GT_DATA_RANDOM
                 : is_word(node, "zeros") || is_word(node, "zero") ? GT_DATA_ZEROS
                                                                   : GT_DATA_NONE;
    if (data->kind != GT_DATA_NONE)
        return true;
    if (!read_computed(reader, node, data))
        return false;
    if (is_word(node, "ones"))
        data->expressions.items[0].text = "1";
    return data->kind == GT_DATA_LIST || read_random_call(reader, data->expressions.items[0], data);
}

bool gt_read_expect(gt_reader *reader, const gt_node *node, void *field)
{
    gt_kernel_data *data = field;
    data->at = node->at;
    if (has_keys(node)) {
        data->kind = GT_DATA_FILE;
        return gt_read_keys(reader, node, file_keys, data) &&
               (data->file.text || GT_FAIL(reader->err, node->at, "'expect' names no 'file'"));
    }
    if (is_word(node, "reference")) {
        data->kind = GT_DATA_REFERENCE;
        return true;
    }
    if (!read_computed(reader, node, data))
        return false;
    if (is_word(node, "zeros") || is_word(node, "ones"))
        data->expressions.items[0].text = is_word(node, "ones") ? "1" : "0";
    return true;
}
