#include "outline.h"

/* Words whose round brackets are not a function's parameters. */
#define BRACKETED_WORDS                                                                            \
    "__attribute__ __attribute alignas _Alignas __declspec decltype __decltype typeof __typeof "   \
    "__typeof__ __launch_bounds__ __cluster_dims__ noexcept throw asm __asm __asm__ sizeof "       \
    "static_assert explicit requires"

enum { DEEPEST_NESTING = 200 };

unsigned gt_space_of(const gt_pp_token *token)
{
    static const char *const keywords[] = {"__host__",   "__device__",   "__global__",
                                           "__shared__", "__constant__", "__managed__"};
    if (token->length < 8 || token->text[0] != '_')
        return 0;
    for (unsigned i = 0; i < GT_COUNT(keywords); i++) {
        if (gt_pp_token_is(token, keywords[i]))
            return 1U << i;
    }
    return 0;
}

/* What has been seen of a declaration so far. */
typedef struct {
    gt_pp_token *word; /* the last name */
    bool is_class, is_enum, has_brackets, has_value, has_colon;
} head;

static gt_declarations outline(gt_arena *arena, gt_pp_token *first, gt_pp_token *end,
                               const gt_declaration *parent, int depth);

static gt_pp_token *read_template_heads(gt_declaration *d, const gt_pp_token *end)
{
    gt_pp_token *at = d->first, *close;
    while (gt_pp_token_is(at, "template") && (close = gt_pp_token_closing_angle(at + 1)) &&
           close + 1 < end) {
        d->template_parameters = at + 1;
        at = close + 1;
    }
    return at;
}

/* Returns the operator's last token. */
static gt_pp_token *skip_operator(gt_pp_token *at, const gt_pp_token *end)
{
    if (gt_pp_token_is(at + 1, "("))
        return at[1].partner;
    while (at + 1 < end && !gt_pp_token_among(at + 1, "( ; {"))
        at = gt_pp_token_skip(at + 1) - 1;
    return at;
}

static void read_brackets(gt_declaration *d, head *h, gt_pp_token *open)
{
    if (h->has_value || gt_pp_token_among(open - 1, BRACKETED_WORDS))
        return;
    if (!h->has_brackets && h->word && !gt_pp_token_among(open + 1, "* &") &&
        open[1].kind != GT_PP_LITERAL && d->kind == GT_DECLARES_OTHER) {
        d->kind = GT_DECLARES_FUNCTION;
        d->name = h->word;
        d->parameters = open;
    }
    h->has_brackets = true;
}

/* Returns the last token of what it has read. */
static gt_pp_token *read_token(gt_declaration *d, head *h, gt_pp_token *at, const gt_pp_token *end)
{
    gt_pp_token *close = h->has_value ? NULL : gt_pp_token_closing_angle(at);
    if (close)
        return close;
    if (gt_pp_token_is(at, "operator")) {
        h->word = at;
        return skip_operator(at, end);
    }
    if (gt_pp_token_is(at, "("))
        read_brackets(d, h, at);
    else if (gt_pp_token_is(at, "="))
        h->has_value = true;
    else if (gt_pp_token_is(at, ":"))
        h->has_colon = true;
    else if (gt_pp_token_among(at, "class struct union"))
        h->is_class = true;
    else if (gt_pp_token_is(at, "enum"))
        h->is_enum = true;
    else if (gt_space_of(at))
        d->spaces |= h->has_value ? 0 : gt_space_of(at);
    else if (at->kind == GT_PP_WORD && !h->has_colon &&
             !gt_pp_token_among(at, BRACKETED_WORDS " final namespace inline"))
        h->word = at;
    return gt_pp_token_skip(at) - 1;
}

static gt_declaration_kind kind_of_braces(const gt_declaration *d, const head *h, gt_pp_token *open)
{
    if (h->has_value || d->body)
        return GT_DECLARES_OTHER;
    if (h->has_brackets) {
        bool initialises_member = h->has_colon && !gt_pp_token_among(open - 1, ") } ...");
        return initialises_member ? GT_DECLARES_OTHER : GT_DECLARES_FUNCTION;
    }
    if (gt_pp_tokens_find(d->first, open, "namespace") ||
        (open[-1].kind == GT_PP_LITERAL && gt_pp_token_is(open - 2, "extern")))
        return GT_DECLARES_NAMESPACE;
    return h->is_class && !h->is_enum ? GT_DECLARES_CLASS : GT_DECLARES_OTHER;
}

/* Returns true if the braces end the declaration. */
static bool read_braces(gt_arena *arena, gt_declaration *d, const head *h, gt_pp_token *open,
                        int depth)
{
    gt_declaration_kind kind = kind_of_braces(d, h, open);
    if (kind == GT_DECLARES_OTHER)
        return false;
    d->kind = kind;
    d->body = open;
    if (kind != GT_DECLARES_FUNCTION) {
        d->name = open[-1].kind == GT_PP_LITERAL ? NULL : h->word;
        d->members = outline(arena, open + 1, open->partner, d, depth + 1);
    }
    return kind != GT_DECLARES_CLASS;
}

static gt_pp_token *read_declaration(gt_arena *arena, gt_declaration *d, gt_pp_token *end,
                                     int depth)
{
    if (d->first->kind == GT_PP_DIRECTIVE)
        return d->first;
    if (gt_pp_token_among(d->first, "public protected private") &&
        gt_pp_token_is(d->first + 1, ":"))
        return d->first + 1;
    head h = {0};
    d->specifiers = read_template_heads(d, end);
    for (gt_pp_token *at = d->specifiers; at < end; at++) {
        if (gt_pp_token_is(at, ";"))
            return at;
        if (!gt_pp_token_is(at, "{"))
            at = read_token(d, &h, at, end);
        else if (read_braces(arena, d, &h, at, depth))
            return at->partner;
        else
            at = at->partner;
    }
    return end - 1;
}

static gt_declarations outline(gt_arena *arena, gt_pp_token *first, gt_pp_token *end,
                               const gt_declaration *parent, int depth)
{
    gt_declarations found = {0};
    for (gt_pp_token *at = first; at < end && depth < DEEPEST_NESTING;) {
        gt_declaration *d = gt_arena_alloc(arena, sizeof *d);
        *d = (gt_declaration){GT_DECLARES_OTHER, at, .specifiers = at, .parent = parent};
        d->last = read_declaration(arena, d, end, depth);
        GT_PUSH(arena, &found, d);
        at = d->last + 1;
    }
    return found;
}

gt_declarations gt_outline(const gt_pp_tokens *tokens)
{
    return outline(tokens->arena, tokens->first, tokens->end, NULL, 0);
}

bool gt_declaration_says(const gt_declaration *declaration, const char *word)
{
    return gt_pp_tokens_find(declaration->specifiers,
                             declaration->body ? declaration->body : declaration->last, word);
}

gt_pp_token *gt_marked_body(gt_pp_token *keyword)
{
    bool has_parameters = gt_pp_token_among(keyword - 1, "] ) mutable __host__");
    for (gt_pp_token *at = keyword; at->kind != GT_PP_END; at = gt_pp_token_skip(at)) {
        if (gt_pp_token_is(at, "{"))
            return has_parameters ? at : NULL;
        if (gt_pp_token_is(at, ";") ||
            (gt_pp_token_is(at, "=") && !gt_pp_token_is(at - 1, "operator")) ||
            (at->partner && at->partner < at))
            break;
        has_parameters |= gt_pp_token_is(at, "(");
    }
    return NULL;
}

gt_pp_token_list gt_list_items(gt_arena *arena, gt_pp_token *first, gt_pp_token *end)
{
    gt_pp_token_list items = {0};
    if (first < end)
        GT_PUSH(arena, &items, first);
    for (gt_pp_token *at = first; at < end; at = gt_pp_token_skip(at)) {
        gt_pp_token *close = gt_pp_token_closing_angle(at);
        if (close && close < end)
            at = close;
        else if (gt_pp_token_is(at, ","))
            GT_PUSH(arena, &items, at + 1);
    }
    GT_PUSH(arena, &items, end + 1);
    return items;
}

static gt_pp_token *declared_name(gt_pp_token *first, const gt_pp_token *end)
{
    gt_pp_token *name = NULL;
    bool in_class_head = false;
    for (gt_pp_token *at = first; at < end; at = gt_pp_token_skip(at)) {
        gt_pp_token *close = gt_pp_token_closing_angle(at);
        bool is_attribute = gt_pp_token_is(at, "(")
                                ? gt_pp_token_among(at - 1, BRACKETED_WORDS)
                                : gt_pp_token_is(at, "[") && gt_pp_token_is(at + 1, "[");
        if (close && close < end) {
            at = close;
        } else if (gt_pp_token_is(at, "{") && in_class_head) {
            in_class_head = false;
            name = NULL;
        } else if (gt_pp_token_is(at, "(") && !is_attribute && gt_pp_token_among(at + 1, "* &")) {
            end = at->partner;
            at++;
        } else if (gt_pp_token_among(at, "= [ ( {") && !is_attribute) {
            break;
        } else if (gt_pp_token_among(at, "class struct union enum")) {
            in_class_head = true;
        } else if (at->kind == GT_PP_WORD && !gt_space_of(at) &&
                   !gt_pp_token_among(at, BRACKETED_WORDS " const volatile")) {
            name = at;
        }
    }
    return name;
}

gt_pp_token_list gt_declared_names(gt_arena *arena, gt_pp_token *first, const gt_pp_token *end)
{
    gt_pp_token_list items = gt_list_items(arena, first, (gt_pp_token *)end), names = {0};
    for (uint32_t i = 0; i + 1 < items.count; i++) {
        gt_pp_token *name = declared_name(items.items[i], items.items[i + 1] - 1);
        if (name)
            GT_PUSH(arena, &names, name);
    }
    return names;
}
