#include "config/reader.h"

#include "base/text.h"
#include "base/units.h"

#include <string.h>

const char *const gt_device_kind_names[] = {"cpu", "sim", "cuda", "hidden", NULL};

bool gt_read_refuse(gt_reader *reader, const gt_node *node, const char *expected)
{
    const char *found = node->text ? gt_format(reader->arena, "'%.200s'", node->text)
                        : node->kind == GT_NODE_LIST ? "a list"
                                                     : "a mapping";
    return GT_FAIL(reader->err, node->at, "'%s' takes %s, not %s", reader->key, expected, found);
}

bool gt_read_suggest(gt_reader *reader, const char *word, gt_strings known)
{
    const char *nearest = gt_text_nearest(word, known);
    if (nearest)
        return GT_HINT(reader->err, "did you mean '%s'?", nearest);
    if (known.count)
        gt_error_set_hint(reader->err, "expected one of: %s",
                          gt_strings_join(reader->arena, known, ", "));
    return false;
}

static bool is_map(gt_reader *reader, const gt_node *node)
{
    return node->kind == GT_NODE_MAP || node->kind == GT_NODE_EMPTY ||
           gt_read_refuse(reader, node, "a mapping (key: value)");
}

static bool is_free_key(const gt_node *key)
{
    return gt_text_starts_with(key->text, "x-");
}

static const gt_key *next_key(const gt_key_table *table, const gt_key *key)
{
    return table->row_size ? (const void *)((const char *)key + table->row_size) : key + 1;
}

static bool unknown_key(gt_reader *reader, const gt_node *key, const gt_key_table *tables)
{
    gt_strings known = {0};
    for (; tables->keys; tables++) {
        for (const gt_key *k = tables->keys; k->name; k = next_key(tables, k)) {
            gt_strings_add_new(reader->arena, &known, k->name);
        }
    }
    const char *where = "";
    if (reader->owner.kind)
        where = gt_format(reader->arena, " in %s '%s'", reader->owner.kind, reader->owner.name);
    gt_error_set(reader->err, key->at, "unknown key '%.200s'%s", key->text, where);
    if (strchr(key->text, ':'))
        return GT_HINT(reader->err, "put a space after the ':'");
    return gt_read_suggest(reader, key->text, known);
}

static bool read_entry(gt_reader *reader, const gt_node *const *entry, const gt_key_table *tables)
{
    for (const gt_key_table *table = tables; table->keys; table++) {
        const gt_key *key = table->keys;
        while (key->name && strcmp(key->name, entry[0]->text) != 0)
            key = next_key(table, key);
        if (!key->name)
            continue;
        reader->key = key->name;
        return entry[1]->kind == GT_NODE_EMPTY ||
               key->read(reader, entry[1], (char *)table->object + key->offset);
    }
    return unknown_key(reader, entry[0], tables);
}

bool gt_read_tables(gt_reader *reader, const gt_node *node, const gt_key_table *tables)
{
    const char *key = reader->key;
    if (!is_map(reader, node))
        return false;
    GT_EACH_ENTRY(entry, node) {
        if (!is_free_key(entry[0]) && !read_entry(reader, entry, tables))
            return false;
    }
    reader->key = key;
    return true;
}

bool gt_read_keys(gt_reader *reader, const gt_node *node, const gt_key *keys, void *object)
{
    return gt_read_tables(reader, node, (gt_key_table[]){{keys, .object = object}, {0}});
}

bool gt_read_entries(gt_reader *reader, const gt_node *node, gt_entry_reader *read, void *context)
{
    if (!is_map(reader, node))
        return false;
    GT_EACH_ENTRY(entry, node) {
        if (is_free_key(entry[0]))
            continue;
        gt_word name = {gt_arena_strdup(reader->arena, entry[0]->text), entry[0]->at};
        reader->key = name.text;
        if (!read(reader, name, entry[1], context))
            return false;
    }
    return true;
}

bool gt_read_items(gt_reader *reader, const gt_node *node, gt_value_reader *read, void *context)
{
    if (node->kind == GT_NODE_EMPTY && !*node->text)
        return true;
    if (node->kind != GT_NODE_LIST)
        return read(reader, node, context);
    /* Nested lists are flattened: that is how an alias adds a shared list to another. */
    GT_EACH(const gt_node *const, item, node->items) {
        if (!gt_read_items(reader, *item, read, context))
            return false;
    }
    return true;
}

bool gt_read_choice(gt_reader *reader, const gt_node *node, const char *const *names, int *index)
{
    if (!node->text)
        return gt_read_refuse(reader, node, "one word");
    for (*index = 0; names[*index]; ++*index) {
        if (gt_text_equal_nocase(names[*index], node->text))
            return true;
    }
    gt_strings known = {0};
    gt_strings_add_array(reader->arena, &known, names);
    gt_error_set(reader->err, node->at, "unknown value '%.200s' in '%s'", node->text, reader->key);
    return gt_read_suggest(reader, node->text, known);
}

bool gt_read_word(gt_reader *reader, const gt_node *node, void *field)
{
    if (!node->text) {
        gt_read_refuse(reader, node, "text");
        return node->kind == GT_NODE_MAP &&
               GT_HINT(reader->err, "put quotes around text that holds ': ' or braces");
    }
    *(gt_word *)field = (gt_word){gt_arena_strdup(reader->arena, node->text), node->at};
    return true;
}

static bool add_word(gt_reader *reader, const gt_node *node, void *field)
{
    gt_word word;
    if (!gt_read_word(reader, node, &word))
        return false;
    GT_PUSH(reader->arena, (gt_words *)field, word);
    return true;
}

bool gt_read_words(gt_reader *reader, const gt_node *node, void *field)
{
    gt_words *words = field;
    if (!gt_read_items(reader, node, add_word, words))
        return false;
    if (!words->items)
        words->items = gt_arena_alloc(reader->arena, 0);
    return true;
}

bool gt_read_flag(gt_reader *reader, const gt_node *node, void *field)
{
    static const char *const names[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; node->text && i < GT_COUNT(names); i++) {
        if (gt_text_equal_nocase(names[i], node->text)) {
            *(gt_maybe *)field = (gt_maybe){(int)(i % 2), true};
            return true;
        }
    }
    return gt_read_refuse(reader, node, "true or false");
}

bool gt_read_count(gt_reader *reader, const gt_node *node, void *field)
{
    int64_t value;
    if (!node->text || !gt_parse_integer(node->text, &value) || value < 0 || value > 1000)
        return gt_read_refuse(reader, node, "a whole number from 0 to 1000");
    *(gt_maybe *)field = (gt_maybe){(int)value, true};
    return true;
}

bool gt_read_amount(gt_reader *reader, const gt_node *node, void *field)
{
    return (node->text && gt_parse_number(node->text, field) && *(double *)field >= 0) ||
           gt_read_refuse(reader, node, "a number, 0 or more");
}

bool gt_read_duration(gt_reader *reader, const gt_node *node, void *field)
{
    return (node->text && gt_parse_duration(node->text, field)) ||
           gt_read_refuse(reader, node, "a time such as 30s, 500ms or 2m");
}

static bool add_device(gt_reader *reader, const gt_node *node, void *field)
{
    int kind;
    if (!gt_read_choice(reader, node, gt_device_kind_names, &kind))
        return false;
    *(unsigned *)field |= GT_DEVICE_BIT(kind);
    return true;
}

bool gt_read_devices(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_items(reader, node, add_device, field) &&
           (*(unsigned *)field ||
            GT_FAIL(reader->err, node->at, "'%s' names no device", reader->key));
}

bool gt_read_command(gt_reader *reader, const gt_node *node, void *field)
{
    gt_command *command = field;
    command->shell = node->kind == GT_NODE_TEXT;
    if (!gt_read_words(reader, node, &command->words))
        return false;
    const char *first = command->words.count ? command->words.items[0].text : "";
    return first[strspn(first, " \t\n")] ||
           GT_FAIL(reader->err, node->at, "'%s' is empty", reader->key);
}

static bool add_variable(gt_reader *reader, gt_word name, const gt_node *node, void *field)
{
    if (!*name.text || strchr(name.text, '='))
        return GT_FAIL(reader->err, name.at, "'%s' cannot name a variable", name.text);
    if (!node->text)
        return gt_read_refuse(reader, node, "text");
    name.text = gt_format(reader->arena, "%s=%s", name.text, node->text);
    GT_PUSH(reader->arena, (gt_words *)field, name);
    return true;
}

bool gt_read_env(gt_reader *reader, const gt_node *node, void *field)
{
    return gt_read_entries(reader, node, add_variable, field);
}

void gt_read_enter(gt_reader *reader, const char *kind, const char *name)
{
    reader->owner.kind = kind;
    reader->owner.name = reader->key = name;
}

bool gt_read_defined_twice(gt_reader *reader, gt_word name, gt_word first)
{
    gt_error_set(reader->err, name.at, "'%s' is defined twice", name.text);
    return GT_HINT(reader->err, "it is first defined at %s:%d", first.at.file, first.at.line);
}
