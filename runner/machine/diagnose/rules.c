#include "base/path.h"
#include "base/text.h"
#include "config/yaml.h"
#include "diagnose/rulebook.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "results/causes.h"

#include <string.h>

enum { MAX_CAUSES = 1000 };

/* One line of a block of text, or one item of a list. */
typedef struct {
    const char *text;
    gt_location at;
} item;
typedef GT_LIST(item) items;

/* An error number of CUDA. */
typedef struct {
    const gt_indicator *indicator;
    const char *number;
} code;

typedef struct {
    gt_rules *rules;
    gt_arena *arena;
    gt_error *err;
    uint32_t file;
    /* These wait until all files are read. */
    items explained, code_forms;
    GT_LIST(code) codes;
} loader;

gt_strings gt_rules_files(gt_arena *arena, const char *project_dir)
{
    const char *more = gt_system_getenv("GPUTEST_RULES");
    const char *own = project_dir ? gt_path_join(arena, project_dir, GT_PROJECT_RULES) : NULL;
    gt_strings files = {0};
    gt_strings_add(arena, &files,
                   gt_path_join(arena, gt_system_support_dir(arena), "diagnose/rules.yaml"));
    if (more)
        gt_strings_add_all(arena, &files, gt_system_path_dirs(arena, more));
    if (own && gt_fs_stat(own).kind != GT_FS_MISSING)
        gt_strings_add(arena, &files, own);
    return files;
}

static bool expect(loader *l, const gt_node *key, const gt_node *value, gt_node_kind kind)
{
    return value->kind == kind || GT_FAIL(l->err, value->at, "'%s' takes %s", key->text,
                                          kind == GT_NODE_MAP ? "a mapping" : "text");
}

/* Returns the key's index in `names`, which ends with NULL, or -1. */
static int find_key(loader *l, const gt_node *key, const char *const *names)
{
    gt_strings known = {0};
    gt_strings_add_array(l->arena, &known, names);
    for (uint32_t i = 0; i < known.count; i++) {
        if (gt_text_equal(names[i], key->text))
            return (int)i;
    }
    gt_error_set(l->err, key->at, "unknown key '%s'", key->text);
    const char *nearest = gt_text_nearest(key->text, known);
    if (nearest)
        gt_error_set_hint(l->err, "did you mean '%s'?", nearest);
    else
        gt_error_set_hint(l->err, "the keys here are %s", gt_strings_join(l->arena, known, ", "));
    return -1;
}

static void add_lines(loader *l, const gt_node *node, items *list)
{
    gt_location at = node->at;
    if (strchr(node->text, '\n')) /* a block, which starts below its '|' */
        at = (gt_location){at.file, at.line + 1, 0};
    for (const char *line = node->text; *line; at.line++) {
        size_t length = strcspn(line, "\n");
        const char *text = gt_text_trim(l->arena, gt_arena_strndup(l->arena, line, length));
        if (*text && !gt_text_starts_with(text, "# "))
            GT_PUSH(l->arena, list, (item){text, at});
        line += length + (line[length] != '\0');
    }
}

static bool read_items(loader *l, const gt_node *const *entry, items *list)
{
    bool is_list = entry[1]->kind == GT_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? entry[1]->items.count : 1); i++) {
        const gt_node *node = is_list ? entry[1]->items.items[i] : entry[1];
        if (node->kind != GT_NODE_TEXT) {
            gt_error_set(l->err, node->at, "'%s' takes lines of text", entry[0]->text);
            return GT_HINT(l->err, "write '%s: |' and one on each line below it", entry[0]->text);
        }
        add_lines(l, node, list);
    }
    return true;
}

static const gt_indicator *new_indicator(loader *l, const gt_rule *rule, gt_strength strength)
{
    gt_indicator *indicator = gt_arena_alloc(l->arena, sizeof *indicator);
    *indicator = (gt_indicator){rule, strength};
    return indicator;
}

static bool read_codes(loader *l, const gt_node *const *entry, const gt_rule *rule)
{
    items numbers = {0};
    if (!read_items(l, entry, &numbers))
        return false;
    GT_EACH(const item, number, numbers) {
        if (number->text[strspn(number->text, "0123456789")])
            return GT_FAIL(l->err, number->at, "'codes' takes numbers, not '%s'", number->text);
        GT_PUSH(l->arena, &l->codes,
                (code){new_indicator(l, rule, GT_STRENGTH_ERROR), number->text});
    }
    return true;
}

static bool read_phrases(loader *l, const gt_node *const *entry, const gt_rule *rule,
                         gt_strength strength)
{
    const gt_indicator *indicator = new_indicator(l, rule, strength);
    items phrases = {0};
    bool ok = read_items(l, entry, &phrases);
    GT_EACH(const item, phrase, phrases)
        ok = ok && gt_phrases_add(l->rules->phrases, phrase->text, indicator, phrase->at, l->err);
    return ok;
}

static bool read_shapes(loader *l, const gt_node *node)
{
    GT_EACH_ENTRY(entry, node) {
        items expressions = {0};
        int shape = find_key(l, entry[0], gt_shape_names);
        if (shape < 0 || !read_items(l, entry, &expressions))
            return false;
        GT_EACH(const item, each, expressions) {
            if (!gt_shapes_add(l->rules->shapes, (gt_shape)shape, each->text, each->at, l->err))
                return false;
        }
    }
    return true;
}

static gt_rule *find_rule(const gt_rules *rules, const char *id)
{
    GT_EACH(gt_rule *const, rule, rules->list) {
        if (strcmp((*rule)->id, id) == 0)
            return *rule;
    }
    return NULL;
}

static bool read_rule_key(loader *l, const gt_node *const *entry, gt_rule *rule)
{
    enum { MEANING = GT_STRENGTHS, REMEDY, SETUP, EXPLAINS, CODES };
    static const char *const keys[] = {"errors", "guesses", "warnings", "clues", "meaning",
                                       "remedy", "setup",   "explains", "codes", NULL};
    int key = find_key(l, entry[0], keys);
    if (key < GT_STRENGTHS)
        return key >= 0 && read_phrases(l, entry, rule, (gt_strength)key);
    if (key == CODES)
        return read_codes(l, entry, rule);
    if (key == EXPLAINS) {
        uint32_t first = l->explained.count;
        bool ok = read_items(l, entry, &l->explained);
        for (uint32_t i = first; i < l->explained.count; i++)
            gt_strings_add(l->arena, &rule->explains, l->explained.items[i].text);
        return ok;
    }
    if (!expect(l, entry[0], entry[1], GT_NODE_TEXT))
        return false;
    const char *text = gt_text_trim(l->arena, entry[1]->text);
    if (key != SETUP) {
        *(key == MEANING ? &rule->meaning : &rule->remedy) = text;
        return true;
    }
    rule->is_setup = strcmp(text, "true") == 0;
    return rule->is_setup || strcmp(text, "false") == 0 ||
           GT_FAIL(l->err, entry[1]->at, "'setup' takes true or false, not '%s'", text);
}

static bool read_rule(loader *l, const gt_node *name, const gt_node *node)
{
    const char *id = name->text;
    if (!*id || id[strspn(id, "abcdefghijklmnopqrstuvwxyz0123456789-_")])
        return GT_FAIL(l->err, name->at,
                       "the id '%s' may hold only lower-case letters, digits, '-' and '_'", id);
    if (l->rules->list.count == MAX_CAUSES)
        return GT_FAIL(l->err, name->at, "the limit is %d causes", MAX_CAUSES);
    if (!expect(l, name, node, GT_NODE_MAP))
        return false;
    gt_rule *rule = find_rule(l->rules, id);
    if (!rule) {
        rule = gt_arena_alloc(l->arena, sizeof *rule);
        *rule = (gt_rule){id, .at = name->at, .index = l->rules->list.count, .file = l->file};
        GT_PUSH(l->arena, &l->rules->list, rule);
    }
    GT_EACH_ENTRY(entry, node) {
        if (!read_rule_key(l, entry, rule))
            return false;
    }
    return rule->remedy || GT_FAIL(l->err, name->at, "the new cause '%s' needs a 'remedy'", id);
}

static bool read_section(loader *l, const gt_node *const *entry)
{
    enum { CAUSES, LINES, CODE_FORMS, TOLERATED };
    static const char *const keys[] = {"causes",   "lines",    "code_forms", "tolerated",
                                       "symptoms", "harmless", NULL};
    int key = find_key(l, entry[0], keys);
    if (key >= TOLERATED)
        return read_phrases(l, entry, NULL, (gt_strength)(GT_STRENGTH_TOLERATED + key - TOLERATED));
    if (key == CODE_FORMS)
        return read_items(l, entry, &l->code_forms);
    if (key < 0 || !expect(l, entry[0], entry[1], GT_NODE_MAP))
        return false;
    if (key == LINES)
        return read_shapes(l, entry[1]);
    GT_EACH_ENTRY(cause, entry[1]) {
        if (!read_rule(l, cause[0], cause[1]))
            return false;
    }
    return true;
}

static bool read_file(loader *l, const char *path)
{
    gt_buffer bytes = {0};
    const gt_node *root = NULL;
    if (gt_fs_read(path, GT_YAML_MAX_BYTES, &bytes, l->err))
        root = gt_yaml_parse(l->arena, gt_arena_strdup(l->arena, path), gt_buffer_text(&bytes),
                             bytes.length, l->err);
    gt_buffer_close(&bytes);
    if (!root)
        return false;
    if (root->kind != GT_NODE_MAP && root->kind != GT_NODE_EMPTY)
        return GT_FAIL(l->err, root->at, "a file of rules is a mapping, with the key 'causes'");
    GT_EACH_ENTRY(entry, root) {
        if (!read_section(l, entry))
            return false;
    }
    return true;
}

static bool check_explained(loader *l)
{
    GT_EACH(const item, name, l->explained) {
        if (!find_rule(l->rules, name->text))
            return GT_FAIL(l->err, name->at, "unknown cause '%s'", name->text);
    }
    return true;
}

static bool add_codes(loader *l)
{
    GT_EACH(const item, form, l->code_forms) {
        if (!strchr(form->text, '%'))
            return GT_FAIL(l->err, form->at, "this form has no %% for the number");
        GT_EACH(const code, each, l->codes) {
            const char *phrase = gt_text_replace(l->arena, form->text, "%", each->number);
            if (!gt_phrases_add(l->rules->phrases, phrase, each->indicator, form->at, l->err))
                return false;
        }
    }
    return true;
}

gt_rules *gt_rules_open(gt_strings files, gt_error *err)
{
    gt_arena *arena = gt_arena_open();
    gt_rules *rules = gt_arena_alloc(arena, sizeof *rules);
    *rules = (gt_rules){arena, .phrases = gt_phrases_open(arena), .shapes = gt_shapes_open()};
    loader l = {rules, arena, .err = err};
    bool ok = true;
    for (; ok && l.file < files.count; l.file++)
        ok = read_file(&l, files.items[l.file]);
    if (!ok || !check_explained(&l) || !add_codes(&l) || !gt_shapes_seal(rules->shapes, err)) {
        gt_rules_close(rules);
        return NULL;
    }
    gt_phrases_seal(rules->phrases);
    return rules;
}

void gt_rules_close(gt_rules *rules)
{
    if (!rules)
        return;
    gt_shapes_close(rules->shapes);
    gt_arena_close(rules->arena);
}

bool gt_rules_check_causes(gt_arena *arena, const gt_rules *rules, gt_words names, gt_error *err)
{
    gt_strings known = names.count ? gt_cause_ids(arena) : (gt_strings){0};
    for (uint32_t i = 0; rules && names.count && i < rules->list.count; i++)
        gt_strings_add(arena, &known, rules->list.items[i]->id);
    GT_EACH(const gt_word, name, names) {
        if (gt_strings_contain(known, name->text))
            continue;
        gt_error_set(err, name->at, "unknown cause '%s'", name->text);
        const char *nearest = gt_text_nearest(name->text, known);
        return nearest && GT_HINT(err, "did you mean '%s'?", nearest);
    }
    return true;
}
