/* Follows the names in a kernel suite: how each sweep variable is used, and which variables are
 * made from which. */
#include "base/text.h"
#include "base/units.h"
#include "config/kernel/names.h"
#include "config/kernel/sections.h"

#include <math.h>
#include <string.h>

typedef struct {
    gt_reader *reader;
    gt_kernel_suite *suite;
    bool *is_ordered, *is_size; /* by variable */
    uint64_t in_code;           /* the axes that C text mentions */
    bool failed;
} linker;

/* One piece of C text, while its names are visited. */
typedef struct {
    linker *link;
    gt_word word;
    const gt_kernel_variable *owner;
    bool is_name;
    bool is_size;                                               /* it decides a buffer's size */
    void (*on_variable)(linker *, const gt_kernel_variable *v); /* may be NULL */
} scan;

static const char *note_mention(void *context, gt_mention mention)
{
    const scan *s = context;
    linker *link = s->link;
    int axis = gt_kernel_mentioned_axis(link->suite, mention, s->is_name);
    if (axis >= 0) {
        gt_axis_use *use = &link->suite->uses[axis];
        use->is_used = true;
        use->is_size |= s->is_size;
        link->in_code |= UINT64_C(1) << axis;
        if (!use->binding && (s->is_name || gt_kernel_is_spelled_out(link->suite, axis, mention)))
            use->binding = GT_PER_INSTANCE;
        return "";
    }
    if (mention.has_dollar && !link->failed) {
        gt_error_set(link->reader->err, s->word.at, "'$%s' is not a variable of the sweep",
                     mention.name);
        link->failed = true;
    }
    const gt_kernel_variable *v =
        s->is_name ? NULL : gt_kernel_find_variable(link->suite, s->owner, mention.name);
    if (v && s->on_variable)
        s->on_variable(link, v);
    return v ? "" : NULL;
}

static void visit(scan s, gt_word word)
{
    s.word = word;
    if (word.text)
        gt_code_rewrite(s.link->reader->arena, word.text, note_mention, &s);
}

static void visit_all(scan s, gt_words words)
{
    GT_EACH(const gt_word, word, words)
        visit(s, *word);
}

/* In a cycle the first is made first, and the compiler says which name is not declared yet. */
static void put_in_order(linker *link, const gt_kernel_variable *v)
{
    if (link->is_ordered[v->number])
        return;
    link->is_ordered[v->number] = true;
    scan s = {link, .owner = v, .on_variable = put_in_order};
    visit(s, v->value);
    visit(s, v->count);
    visit_all(s, v->fill.expressions);
    GT_EACH(gt_kernel_variable *const, field, v->fields)
        put_in_order(link, *field);
    GT_PUSH(link->reader->arena, &link->suite->order, link->suite->variables.items[v->number]);
}

static void mark_size(linker *link, const gt_kernel_variable *v)
{
    if (link->is_size[v->number])
        return;
    link->is_size[v->number] = true;
    visit((scan){link, .owner = v, .is_size = true, .on_variable = mark_size},
          v->is_buffer ? v->count : v->value);
}

typedef struct {
    gt_kernel_suite *suite;
    gt_binding binding;
} expansion;

static const char *note_expansion(const void *context, const char *name)
{
    const expansion *e = context;
    int axis = gt_kernel_find_axis(e->suite, name);
    if (axis >= 0) {
        gt_axis_use *use = &e->suite->uses[axis];
        use->is_used = true;
        use->binding = e->binding > use->binding ? e->binding : use->binding;
    }
    return NULL;
}

/* Paths and defines are not C, and name a sweep variable only as $NAME. */
static void visit_plain(const linker *link, gt_word word, gt_binding binding)
{
    if (word.text)
        gt_text_expand(link->reader->arena, word.text, note_expansion,
                       &(expansion){link->suite, binding});
}

static void visit_settings(const linker *link, const gt_settings *settings)
{
    const gt_words expanded[] = {settings->sources, settings->defines, settings->include_dirs};
    for (size_t i = 0; i < GT_COUNT(expanded); i++) {
        GT_EACH(const gt_word, word, expanded[i])
            visit_plain(link, *word, GT_PER_PROGRAM);
    }
    GT_EACH(const gt_settings_block, block, settings->blocks)
        visit_settings(link, block->settings);
}

static void visit_variable(linker *link, const gt_kernel_variable *v)
{
    put_in_order(link, v);
    if (v->is_buffer)
        mark_size(link, v);
    visit((scan){link, .is_name = true}, v->type);
    if (v->role == GT_CONSTANT)
        visit((scan){link, .is_name = true}, v->symbol);
    visit_all((scan){link, .owner = v}, v->expect.expressions);
    visit_plain(link, v->fill.file, GT_AT_RUN_TIME);
    visit_plain(link, v->expect.file, GT_AT_RUN_TIME);
}

static void visit_suite(linker *link)
{
    const gt_kernel_suite *suite = link->suite;
    const scan expression = {.link = link}, name = {link, .is_name = true};
    const gt_kernel_call *calls[] = {&suite->launcher, &suite->reference};
    GT_EACH(gt_kernel_variable *const, v, suite->variables)
        visit_variable(link, *v);
    for (size_t i = 0; i < GT_COUNT(calls); i++) {
        visit(name, calls[i]->function);
        visit(expression, calls[i]->call);
        visit_plain(link, calls[i]->source, GT_PER_PROGRAM);
    }
    visit_plain(link, suite->source, GT_PER_PROGRAM);
    visit(name, suite->kernel);
    visit(expression, suite->shared);
    visit_all(expression, suite->grid);
    visit_all(expression, suite->block);
    visit_all(expression, suite->conditions);
}

static bool is_whole(const char *text, double value)
{
    int64_t whole;
    return gt_parse_integer(text, &whole) ||
           (!strchr(text, '.') && fabs(value) <= 0x1p62 && value == (double)(int64_t)value);
}

static gt_axis_use classify(const gt_axis *axis)
{
    gt_axis_use use = {.kind = GT_AXIS_WHOLE};
    GT_EACH(const gt_word, value, axis->values) {
        double number;
        if (!gt_kernel_number(value->text, &number))
            return (gt_axis_use){.kind = GT_AXIS_TEXT};
        if (!is_whole(value->text, number))
            use.kind = GT_AXIS_REAL;
    }
    return use;
}

/* Words become part of the code, unless only paths and defines take them. */
static bool check_words(const linker *link, const gt_axis *axis)
{
    gt_reader *reader = link->reader;
    bool has_numbers = false;
    double number;
    GT_EACH(const gt_word, value, axis->values)
        has_numbers |= gt_kernel_number(value->text, &number);
    GT_EACH(const gt_word, value, axis->values) {
        gt_word clean = *value;
        if (gt_kernel_number(value->text, &number))
            continue;
        if (has_numbers || strchr("0123456789.(", *value->text)) {
            gt_error_set(reader->err, value->at, "'%s' is not a number", value->text);
            return GT_HINT(reader->err, "a sweep variable takes plain numbers (1048576, 1e6), "
                                        "'edges', a range (1..100), or only types and names");
        }
        if (!gt_code_clean(reader->arena, &clean, false, reader->err))
            return false;
        if (strcmp(clean.text, value->text) != 0)
            return GT_FAIL(reader->err, value->at, "'%s' is not a type or a name", value->text);
    }
    return true;
}

bool gt_kernel_link(gt_reader *reader, gt_kernel_draft *draft)
{
    gt_kernel_suite *suite = draft->suite;
    linker link = {reader, suite, gt_arena_alloc(reader->arena, suite->variables.count),
                   .is_size = gt_arena_alloc(reader->arena, suite->variables.count)};
    suite->uses = gt_arena_alloc(reader->arena, suite->sweep.count * sizeof *suite->uses);
    for (uint32_t i = 0; i < suite->sweep.count; i++)
        suite->uses[i] = classify(&suite->sweep.items[i]);
    visit_suite(&link);
    visit_settings(&link, &draft->target->settings);
    for (uint32_t i = 0; i < suite->sweep.count && !link.failed; i++) {
        const gt_axis *axis = &suite->sweep.items[i];
        if (suite->uses[i].kind != GT_AXIS_TEXT)
            continue;
        if (!suite->uses[i].is_used) {
            gt_error_set(reader->err, axis->name.at,
                         "nothing uses '%s', so each of its values would run the same test",
                         axis->name.text);
            return GT_HINT(reader->err, "name it in 'kernel' or a 'type', or as $%s in 'defines'",
                           axis->name.text);
        }
        link.failed = link.in_code >> i & 1 && !check_words(&link, axis);
    }
    return !link.failed;
}
