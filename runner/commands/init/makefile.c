#include "init/makefile.h"

#include "base/text.h"

#include <string.h>

enum { MAX_DEPTH = 8, MAX_STEPS = 2000, LONGEST_VALUE = 16384 };

static const char *closer_of(const char *open)
{
    size_t depth = 0;
    for (; *open; open++) {
        depth += *open == '(' || *open == '{';
        if ((*open == ')' || *open == '}') && --depth == 0)
            break;
    }
    return open;
}

static void expand(const gt_makefile *makefile, const char *text, int depth, int *steps,
                   gt_buffer *out)
{
    while (*text && out->length < LONGEST_VALUE) {
        if (text[0] != '$' || (text[1] != '(' && text[1] != '{')) {
            gt_buffer_putc(out, *text++);
            continue;
        }
        const char *end = closer_of(text + 1);
        gt_buffer name = {0};
        gt_buffer_add(&name, text + 2, (size_t)(end - text - 2));
        const char *value = gt_map_get(&makefile->variables, gt_buffer_text(&name));
        if (value && depth < MAX_DEPTH && ++*steps < MAX_STEPS)
            expand(makefile, value, depth + 1, steps, out);
        else if (value || !gt_text_is_identifier(gt_buffer_text(&name)))
            gt_buffer_putc(out, '$');
        gt_buffer_close(&name);
        text = end + (*end != '\0');
    }
}

const char *gt_makefile_expand(gt_arena *arena, const gt_makefile *makefile, const char *text)
{
    gt_buffer out = {0};
    int steps = 0;
    expand(makefile, text, 0, &steps, &out);
    return gt_buffer_finish(&out, arena);
}

/* The first of `signs` outside $(...), or the end. */
static const char *find_sign(const char *text, const char *signs)
{
    for (; *text && !strchr(signs, *text); text += *text != '\0') {
        if (text[0] == '$' && (text[1] == '(' || text[1] == '{'))
            text = closer_of(text + 1);
    }
    return text;
}

typedef struct {
    gt_arena *arena;
    gt_makefile makefile;
    GT_LIST(gt_make_rule *) current; /* those that recipe lines go to */
    int conditions;
    bool in_define;
} reader;

static void assign(reader *r, const char *line, const char *equals)
{
    gt_strings words = gt_strings_split(
        r->arena, gt_arena_strndup(r->arena, line, (size_t)(equals - line)), " \t:?+!");
    if (!words.count)
        return;
    const char *name = words.items[words.count - 1], *value = gt_text_trim(r->arena, equals + 1);
    const char *old = gt_map_get(&r->makefile.variables, name);
    if (equals[-1] == ':')
        value = gt_makefile_expand(r->arena, &r->makefile, value);
    else if (equals[-1] == '+' && old)
        value = strlen(old) < LONGEST_VALUE ? gt_format(r->arena, "%s %s", old, value) : old;
    else if (equals[-1] == '?' && old)
        value = old;
    else if (equals[-1] == '!')
        value = "$";
    gt_map_put(r->arena, &r->makefile.variables, name, value);
}

static gt_strings words_of(reader *r, const char *first, const char *end)
{
    const char *text = gt_arena_strndup(r->arena, first, (size_t)(end - first));
    return gt_strings_split(r->arena, gt_makefile_expand(r->arena, &r->makefile, text), " \t:|");
}

static void add_rule(reader *r, const char *line, const char *colon)
{
    const char *end = find_sign(colon, ";=");
    r->current.count = 0;
    if (*end == '=') /* a variable for this target alone */
        return;
    gt_strings targets = words_of(r, line, colon), needs = words_of(r, colon, end);
    GT_EACH(const char *, target, targets) {
        gt_make_rule *rule = gt_map_get(&r->makefile.by_target, *target);
        if (!rule) {
            rule = gt_arena_alloc(r->arena, sizeof *rule);
            rule->target = *target;
            gt_map_put(r->arena, &r->makefile.by_target, *target, rule);
            GT_PUSH(r->arena, &r->makefile.rules, rule);
        }
        gt_strings_add_all(r->arena, &rule->needs, needs);
        rule->is_conditional |= r->conditions > 0;
        if (*end == ';')
            gt_strings_add(r->arena, &rule->recipe, end + 1);
        GT_PUSH(r->arena, &r->current, rule);
    }
}

static bool read_directive(reader *r, const char *line)
{
    gt_strings words = gt_strings_split(r->arena, line, " \t(){},\"'$");
    const char *word = words.count ? words.items[0] : "";
    bool compares = strcmp(word, "ifeq") == 0 || strcmp(word, "ifneq") == 0;
    bool asks = compares || strcmp(word, "ifdef") == 0 || strcmp(word, "ifndef") == 0;
    if (r->in_define || strcmp(word, "define") == 0) {
        r->in_define = strcmp(word, "endef") != 0;
        return true;
    }
    if (asks && (words.count == 2 || words.count == 3))
        GT_PUSH(r->arena, &r->makefile.switches,
                (gt_make_switch){words.items[1], words.count == 3 ? words.items[2] : NULL});
    r->conditions += asks - (r->conditions && strcmp(word, "endif") == 0);
    return asks || strcmp(word, "else") == 0 || strcmp(word, "endif") == 0;
}

static void read_line(reader *r, const char *line)
{
    if (*line == '\t' && r->current.count && !r->in_define) {
        GT_EACH(gt_make_rule *, rule, r->current) {
            gt_strings_add(r->arena, &(*rule)->recipe, line + 1);
            (*rule)->is_conditional |= r->conditions > 0;
        }
        return;
    }
    line = gt_arena_strndup(r->arena, line, strcspn(line, "#"));
    const char *sign = find_sign(line, ":=");
    if (read_directive(r, line) || !*sign)
        return;
    const char *equals = sign + strspn(sign, ":");
    if (*equals != '=') {
        add_rule(r, line, sign);
        return;
    }
    r->current.count = 0;
    assign(r, line, equals);
}

gt_makefile gt_makefile_read(gt_arena *arena, const char *text)
{
    reader r = {.arena = arena};
    text = gt_text_replace(arena, gt_text_replace(arena, text, "\r\n", "\n"), "\\\n", " ");
    gt_strings lines = gt_strings_split(arena, text, "\n");
    GT_EACH(const char *, line, lines)
        read_line(&r, *line);
    return r.makefile;
}
