#include "changes/macros.h"

#include "base/text.h"

#include <string.h>

#define GLOBAL "__global__"

/* Macros that use themselves or each other many times must not fill the memory. */
enum { DEEPEST = 8, MOST_ADDED_TOKENS = 1 << 20 };

static const char *text_of(gt_arena *arena, gt_token token)
{
    return gt_arena_strndup(arena, token.text, token.length);
}

static bool has_at(gt_expansion tokens, uint32_t index, const char *text)
{
    return index < tokens.count && gt_token_is(tokens.items[index].token, text);
}

static const gt_macro *find(const gt_macros *macros, gt_token word)
{
    char name[256];
    if (word.kind != GT_TOKEN_WORD || word.length >= sizeof name)
        return NULL;
    memcpy(name, word.text, word.length);
    name[word.length] = '\0';
    const gt_macro *found = NULL;
    for (; macros && !found; macros = macros->outer)
        found = gt_map_get(&macros->by_name, name);
    return found;
}

typedef GT_LIST(gt_expansion) expansions;

/* Returns the tokens outside directives, and adds each directive's to `directives`. */
static gt_expansion split(gt_arena *arena, const char *text, expansions *directives)
{
    gt_expansion code = {0}, *list = &code;
    gt_tokens tokens = {.next = text};
    uint32_t line = 1;
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;) {
        for (; text < tokens.last; text++)
            line += *text == '\n';
        if (tokens.after_hash) {
            GT_PUSH(arena, directives, (gt_expansion){0});
            list = &directives->items[directives->count - 1];
        }
        list = token.in_directive ? list : &code;
        GT_PUSH(arena, list, (gt_expanded_token){token, line, .last = line});
    }
    return code;
}

/* `directive` starts with "#", "define" and the name. */
static gt_macro *read_definition(gt_arena *arena, const char *path, gt_expansion directive)
{
    gt_token name = directive.items[2].token;
    gt_macro *macro = gt_arena_alloc(arena, sizeof *macro);
    *macro = (gt_macro){text_of(arena, name), path, directive.items[0].first,
                        directive.items[directive.count - 1].first,
                        .takes_arguments = name.text[name.length] == '('};
    uint32_t at = 3;
    for (; macro->takes_arguments && at < directive.count && !has_at(directive, at - 1, ")");
         at++) {
        if (directive.items[at].token.kind == GT_TOKEN_WORD)
            gt_strings_add(arena, &macro->parameters, text_of(arena, directive.items[at].token));
    }
    gt_strings_add(arena, &macro->parameters, "__VA_ARGS__");
    macro->body = (gt_expansion){directive.items + at, .count = directive.count - at};
    return macro;
}

static bool defines_kernel_macro(const gt_macros *macros, gt_expansion directive)
{
    if (!has_at(directive, 1, "define") || has_at(directive, 2, GLOBAL))
        return false;
    for (uint32_t i = 3; i < directive.count; i++) {
        if (has_at(directive, i, GLOBAL) || find(macros, directive.items[i].token))
            return true;
    }
    return false;
}

static void read_file(gt_macros *macros, gt_source_text file)
{
    gt_arena *arena = macros->arena;
    expansions directives = {0};
    split(arena, file.text, &directives);
    GT_EACH(const gt_expansion, directive, directives) {
        if (!defines_kernel_macro(macros, *directive))
            continue;
        const gt_macro *macro = read_definition(arena, file.path, *directive);
        if (gt_map_get(&macros->by_name, macro->name))
            continue;
        gt_map_put(arena, &macros->by_name, macro->name, macro);
        GT_PUSH(arena, &macros->all, macro);
    }
}

/* This spares most files from being split into tokens. */
static bool mentions_any(const gt_macros *macros, const char *text)
{
    for (; macros; macros = macros->outer) {
        GT_EACH(const gt_macro *const, macro, macros->all) {
            if (strstr(text, (*macro)->name))
                return true;
        }
    }
    return strstr(text, GLOBAL) != NULL;
}

void gt_macros_read(gt_macros *macros, gt_source_texts files)
{
    uint32_t known = UINT32_MAX;
    for (int depth = 0; depth < DEEPEST && known != macros->all.count; depth++) {
        known = macros->all.count;
        GT_EACH(const gt_source_text, file, files) {
            if (strstr(file->text, "define") && mentions_any(macros, file->text))
                read_file(macros, *file);
        }
    }
}

typedef struct {
    const gt_macros *macros;
    gt_expansion out;
    size_t added;
} expander;

/* `*at` moves from the opening parenthesis to the closing one. The last parameter takes all that
 * are left. */
static expansions read_arguments(gt_arena *arena, const gt_macro *macro, gt_expansion tokens,
                                 uint32_t *at)
{
    expansions arguments = {0};
    for (int depth = 0; *at < tokens.count; ++*at) {
        depth += has_at(tokens, *at, "(") - has_at(tokens, *at, ")");
        if (!depth)
            return arguments;
        if (!arguments.count ||
            (depth == 1 && has_at(tokens, *at, ",") && arguments.count < macro->parameters.count))
            GT_PUSH(arena, &arguments, (gt_expansion){.items = tokens.items + *at + 1});
        else
            arguments.items[arguments.count - 1].count++;
    }
    --*at;
    return arguments;
}

static void add_tokens(gt_arena *arena, gt_expansion *out, gt_expansion more, bool is_pasted)
{
    GT_EACH(const gt_expanded_token, each, more) {
        gt_token *left = is_pasted && out->count ? &out->items[out->count - 1].token : NULL;
        if (left && each == more.items) {
            left->text =
                gt_format(arena, "%s%s", text_of(arena, *left), text_of(arena, each->token));
            left->length = strlen(left->text);
        } else {
            GT_PUSH(arena, out, *each);
        }
    }
}

/* `use` has the macro, and the lines for the tokens of its body. */
static gt_expansion substitute(gt_arena *arena, gt_expanded_token use, expansions arguments)
{
    gt_expansion out = {0}, body = use.macro->body;
    for (uint32_t at = 0; at < body.count && out.count < MOST_ADDED_TOKENS; at++) {
        bool is_pasted = has_at(body, at, "#") && has_at(body, at + 1, "#") && at + 2 < body.count;
        at += is_pasted ? 2 : 0;
        use.token = body.items[at].token;
        gt_expansion value = {&use, 1, 1};
        for (uint32_t i = 0; i < arguments.count; i++)
            value = has_at(body, at, use.macro->parameters.items[i]) ? arguments.items[i] : value;
        add_tokens(arena, &out, value, is_pasted);
    }
    return out;
}

static void expand(expander *e, gt_expansion tokens, int depth)
{
    gt_arena *arena = e->macros->arena;
    for (uint32_t at = 0; at < tokens.count; at++) {
        gt_expanded_token use = tokens.items[at];
        const gt_macro *macro = find(e->macros, use.token);
        if (!macro || depth == DEEPEST || e->added > MOST_ADDED_TOKENS ||
            (macro->takes_arguments && !has_at(tokens, at + 1, "("))) {
            GT_PUSH(arena, &e->out, use);
            continue;
        }
        expansions arguments = {0};
        if (macro->takes_arguments) {
            at++;
            arguments = read_arguments(arena, macro, tokens, &at);
        }
        use.macro = macro;
        use.last = tokens.items[at].last;
        gt_expansion replaced = substitute(arena, use, arguments);
        e->added += replaced.count;
        expand(e, replaced, depth + 1);
    }
}

gt_expansion gt_macros_expand(const gt_macros *macros, const char *text)
{
    expander e = {.macros = macros};
    if (mentions_any(macros, text))
        expand(&e, split(macros->arena, text, &(expansions){0}), 0);
    return e.out;
}
