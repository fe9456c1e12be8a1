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

/* The terms that a cause lists under one key, such as `codes`, and the forms in which they count.
 */
typedef struct {
    const char *key;
    gt_terms *terms;
} term_kind;

typedef struct {
    gt_rules *rules;
    gt_arena *arena;
    gt_error *err;
    uint32_t file;
    GT_LIST(term_kind) kinds;
    items explained; /* these are checked when all files are read */
} loader;

static const char CODES[] = "codes";

gt_strings gt_rules_built_in(gt_arena *arena, const char *dir)
{
    static const char *const names[] = {"rules.yaml", "cuda-errors.yaml", "removed-names.yaml"};
    gt_strings files = {0};
    for (size_t i = 0; i < GT_COUNT(names); i++)
        gt_strings_add(arena, &files, gt_path_join(arena, dir, names[i]));
    return files;
}

gt_strings gt_rules_files(gt_arena *arena, const char *project_dir)
{
    const char *more = gt_system_getenv("GPUTEST_RULES");
    const char *own = project_dir ? gt_path_join(arena, project_dir, GT_PROJECT_RULES) : NULL;
    gt_strings files =
        gt_rules_built_in(arena, gt_path_join(arena, gt_system_support_dir(arena), "diagnose"));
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

/* Returns the key's index in `known`, or -1. */
static int find_known(loader *l, const gt_node *key, gt_strings known)
{
    for (uint32_t i = 0; i < known.count; i++) {
        if (gt_text_equal(known.items[i], key->text))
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

/* `names` ends with NULL. */
static int find_key(loader *l, const gt_node *key, const char *const *names)
{
    gt_strings known = {0};
    gt_strings_add_array(l->arena, &known, names);
    return find_known(l, key, known);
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

static bool read_phrases(loader *l, const gt_node *const *entry, const gt_indicator *indicator)
{
    items phrases = {0};
    bool ok = read_items(l, entry, &phrases);
    GT_EACH(const item, phrase, phrases)
        ok = ok && gt_phrases_add(l->rules->phrases, phrase->text, indicator, phrase->at, l->err);
    return ok;
}

static gt_terms *find_terms(const loader *l, const char *key)
{
    GT_EACH(const term_kind, kind, l->kinds) {
        if (gt_text_equal(kind->key, key))
            return kind->terms;
    }
    return NULL;
}

static gt_terms *open_terms(loader *l, const char *key)
{
    if (!find_terms(l, key))
        GT_PUSH(l->arena, &l->kinds, (term_kind){key, gt_terms_open(l->rules->phrases)});
    return find_terms(l, key);
}

static bool read_forms(loader *l, const gt_node *const *entry, const char *key)
{
    gt_terms *terms = open_terms(l, key);
    items forms = {0};
    bool ok = read_items(l, entry, &forms);
    GT_EACH(const item, form, forms)
        ok = ok && gt_terms_add_form(terms, form->text, form->at, l->err);
    return ok;
}

static bool read_terms(loader *l, const gt_node *const *entry, const gt_indicator *indicator)
{
    bool are_numbers = gt_text_equal(entry[0]->text, CODES);
    items terms = {0};
    if (!read_items(l, entry, &terms))
        return false;
    GT_EACH(const item, term, terms) {
        if (are_numbers && term->text[strspn(term->text, "0123456789")])
            return GT_FAIL(l->err, term->at, "'codes' takes numbers, not '%s'", term->text);
        if (!gt_terms_add(find_terms(l, entry[0]->text), term->text, indicator, term->at, l->err))
            return false;
    }
    return true;
}

static bool read_text(loader *l, const gt_node *const *entry, const char **text)
{
    if (!expect(l, entry[0], entry[1], GT_NODE_TEXT))
        return false;
    *text = gt_text_trim(l->arena, entry[1]->text);
    return true;
}

static bool read_switch(loader *l, const gt_node *const *entry, bool *is_on)
{
    const char *text = NULL;
    if (!read_text(l, entry, &text))
        return false;
    *is_on = strcmp(text, "true") == 0;
    return *is_on || strcmp(text, "false") == 0 ||
           GT_FAIL(l->err, entry[1]->at, "'%s' takes true or false, not '%s'", entry[0]->text,
                   text);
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

static bool read_explains(loader *l, const gt_node *const *entry, gt_rule *rule)
{
    uint32_t first = l->explained.count;
    bool ok = read_items(l, entry, &l->explained);
    for (uint32_t i = first; i < l->explained.count; i++)
        gt_strings_add(l->arena, &rule->explains, l->explained.items[i].text);
    return ok;
}

/* A cause, or one of its variants. */
typedef struct {
    gt_rule *rule;
    bool is_variant, is_vague;
    gt_remedy remedy;
    gt_indicator indicators[GT_STRENGTH_VAGUE]; /* filled in after its last key */
} body;

static bool read_body(loader *l, const gt_node *node, gt_rule *rule, bool is_variant);

static bool read_variants(loader *l, const gt_node *const *entry, gt_rule *rule)
{
    bool is_list = entry[1]->kind == GT_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? entry[1]->items.count : 1); i++) {
        const gt_node *node = is_list ? entry[1]->items.items[i] : entry[1];
        if (node->kind != GT_NODE_MAP)
            return GT_FAIL(l->err, node->at, "'variants' takes a list of mappings");
        if (!read_body(l, node, rule, true))
            return false;
    }
    return true;
}

static bool read_body_key(loader *l, const gt_node *const *entry, body *b)
{
    enum { REMEDY = GT_STRENGTH_VAGUE, VAGUE, MEANING, SETUP, EXPLAINS, VARIANTS };
    static const char *const keys[] = {"errors", "guesses", "warnings", "clues",    "remedy",
                                       "vague",  "meaning", "setup",    "explains", "variants"};
    gt_strings known = {0};
    for (int i = 0; i < (b->is_variant ? MEANING : (int)GT_COUNT(keys)); i++)
        gt_strings_add(l->arena, &known, keys[i]);
    int first_kind = (int)known.count;
    GT_EACH(const term_kind, kind, l->kinds)
        gt_strings_add(l->arena, &known, kind->key);

    int key = find_known(l, entry[0], known);
    if (key >= first_kind)
        return read_terms(l, entry, &b->indicators[GT_STRENGTH_ERROR]);
    switch (key) {
    case REMEDY:
        return read_text(l, entry, &b->remedy.text);
    case VAGUE:
        return read_switch(l, entry, &b->is_vague);
    case MEANING:
        return read_text(l, entry, &b->rule->meaning);
    case SETUP:
        return read_switch(l, entry, &b->rule->is_setup);
    case EXPLAINS:
        return read_explains(l, entry, b->rule);
    case VARIANTS:
        return read_variants(l, entry, b->rule);
    default:
        return key >= 0 && read_phrases(l, entry, &b->indicators[key]);
    }
}

static bool read_body(loader *l, const gt_node *node, gt_rule *rule, bool is_variant)
{
    body *b = gt_arena_alloc(l->arena, sizeof *b);
    *b = (body){rule, is_variant, .remedy.file = l->file};
    GT_EACH_ENTRY(entry, node) {
        if (!read_body_key(l, entry, b))
            return false;
    }
    if (!is_variant && b->remedy.text)
        rule->remedy = b->remedy;
    for (gt_strength strength = 0; strength < GT_STRENGTH_VAGUE; strength++)
        b->indicators[strength] = (gt_indicator){rule, b->is_vague ? GT_STRENGTH_VAGUE : strength,
                                                 is_variant ? b->remedy : (gt_remedy){0}};
    return true;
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
    return read_body(l, node, rule, false) &&
           (rule->remedy.text ||
            GT_FAIL(l->err, name->at, "the new cause '%s' needs a 'remedy'", id));
}

static bool read_section(loader *l, const gt_node *const *entry)
{
    enum { CAUSES, FORMS, LINES, CODE_FORMS, TOLERATED };
    static const char *const keys[] = {"causes",    "forms",    "lines",    "code_forms",
                                       "tolerated", "symptoms", "harmless", NULL};
    int key = find_key(l, entry[0], keys);
    if (key >= TOLERATED) {
        gt_indicator *mark = gt_arena_alloc(l->arena, sizeof *mark);
        mark->strength = (gt_strength)(GT_STRENGTH_TOLERATED + key - TOLERATED);
        return read_phrases(l, entry, mark);
    }
    if (key == CODE_FORMS)
        return read_forms(l, entry, CODES);
    if (key < 0 || !expect(l, entry[0], entry[1], GT_NODE_MAP))
        return false;
    if (key == LINES)
        return read_shapes(l, entry[1]);
    GT_EACH_ENTRY(each, entry[1]) {
        if (!(key == FORMS ? read_forms(l, each, each[0]->text) : read_rule(l, each[0], each[1])))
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

gt_rules *gt_rules_open(gt_strings files, gt_error *err)
{
    gt_arena *arena = gt_arena_open();
    gt_rules *rules = gt_arena_alloc(arena, sizeof *rules);
    *rules = (gt_rules){arena, .phrases = gt_phrases_open(arena), .shapes = gt_shapes_open()};
    loader l = {rules, arena, .err = err};
    open_terms(&l, CODES);
    bool ok = true;
    for (; ok && l.file < files.count; l.file++)
        ok = read_file(&l, files.items[l.file]);
    if (!ok || !check_explained(&l) || !gt_shapes_seal(rules->shapes, err)) {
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
