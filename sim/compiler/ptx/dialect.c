#include "dialect.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    gt_drafts *drafts;
    const gt_remark *error, *end; /* its notes lie between them */
    gt_spot spot;                 /* of the error */
    bool relaxes_constexpr;
} complaint;

static bool is(const gt_token *token, const char *text)
{
    return gt_token_is(*token, text);
}

static void insert(const complaint *c, gt_spot spot, const char *text)
{
    gt_drafts_edit(c->drafts, spot.draft, (gt_edit){spot.token->text, 0, text});
}

static void replace(const complaint *c, gt_spot spot, const char *text)
{
    gt_drafts_edit(c->drafts, spot.draft, (gt_edit){spot.token->text, spot.token->length, text});
}

static gt_spot beside(gt_spot spot, const gt_token *token)
{
    return (gt_spot){spot.draft, token};
}

/* Where the name that the error quotes is written: at `remark`, or in a macro that was used there.
 */
static gt_spot find_quoted_name(const complaint *c, const gt_remark *remark)
{
    const char *quoted = strrchr(c->error->message, '\'');
    for (; remark < c->end; remark++) {
        gt_spot spot = gt_drafts_find(c->drafts, remark->at);
        bool is_last =
            remark + 1 == c->end || !gt_text_starts_with(remark[1].message, "expanded from macro");
        const char *word =
            spot.token ? gt_arena_strndup(c->drafts->arena, spot.token->text, spot.token->length)
                       : "";
        if (is_last || (quoted && *word &&
                        strstr(c->error->message, gt_format(c->drafts->arena, "'%s'", word))))
            return spot;
    }
    return (gt_spot){0};
}

/* The '<' that the '>' at `close` ends, or NULL. */
static const gt_token *opening_angle(const gt_token *close)
{
    int depth = 0;
    for (const gt_token *at = close; at->kind && !is(at, ";") && !is(at, "{"); at--) {
        depth += is(at, ">") - is(at, "<");
        if (!depth)
            return at;
    }
    return NULL;
}

static bool follows_member_access(const gt_token *name)
{
    return name->kind == GT_TOKEN_WORD &&
           (is(name - 1, ".") || (is(name - 1, ">") && is(name - 2, "-")) ||
            (is(name - 1, ":") && is(name - 2, ":")));
}

static void add_template(const complaint *c)
{
    gt_spot spot = find_quoted_name(c, c->error);
    const gt_token *name = spot.token;
    /* clang may point at the start of a qualified name. */
    while (name && name->kind && !is(name, ";") &&
           !(follows_member_access(name) && is(name + 1, "<")))
        name++;
    if (name && follows_member_access(name))
        insert(c, beside(spot, name), "template ");
}

static void add_typename(const complaint *c)
{
    gt_spot spot = find_quoted_name(c, c->error);
    if (spot.token && !is(spot.token - 1, "typename"))
        insert(c, spot, "typename ");
}

static void add_this(const complaint *c)
{
    gt_spot spot = find_quoted_name(c, c->error);
    if (spot.token)
        insert(c, spot, "this->");
}

/* Such a pragma is a hint, mostly to unroll. */
static void drop_pragma(const complaint *c)
{
    const gt_token *name = c->spot.token;
    if (name && is(name - 1, "#"))
        gt_drafts_edit(c->drafts, c->spot.draft, (gt_edit){name[-1].text, 1, "//"});
}

static bool is_spaced_chevron(const gt_token *first, const char *sign)
{
    return is(first, sign) && is(first + 1, sign) && is(first + 2, sign) &&
           first[2].text != first->text + 2;
}

/* Visual Studio formats a launch as `k << <1, 2 >> > ()`. */
static void join_chevrons(const complaint *c, gt_spot spot)
{
    const gt_token *open = spot.token - 1, *close = open;
    open -= open->kind && is(open - 1, "<");
    while (close->kind && !is(close, ";") &&
           !(is(close, ">") && is(close + 1, ">") && is(close + 2, ">") && is(close + 3, "(")))
        close++;
    const gt_token *const ends[] = {open, close};
    for (size_t i = 0; i < GT_COUNT(ends); i++) {
        if (!is_spaced_chevron(ends[i], i ? ">" : "<"))
            continue;
        replace(c, beside(spot, ends[i]), i ? ">>>" : "<<<");
        replace(c, beside(spot, ends[i] + 1), "");
        replace(c, beside(spot, ends[i] + 2), "");
    }
}

static void mend_expression(const complaint *c)
{
    const gt_remark *last = c->error;
    while (last + 1 < c->end && gt_text_starts_with(last[1].message, "expanded from macro"))
        last++;
    gt_spot spot = c->spot.token && c->spot.token->kind == GT_TOKEN_SIGN
                       ? c->spot
                       : gt_drafts_find(c->drafts, last->at);
    const gt_token *at = spot.token;
    if (at && (is(at, "<") || is(at, ">")))
        join_chevrons(c, is(at, ">") && is(at - 1, ">") ? beside(spot, at - 1) : spot);
    /* In `x.f<1>()`, clang has taken the brackets for comparisons. */
    const gt_token *open =
        at && is(at, ")") && is(at - 1, "(") && is(at - 2, ">") ? opening_angle(at - 2) : NULL;
    if (open && follows_member_access(open - 1))
        insert(c, beside(spot, open - 1), "template ");
}

/* The first token of the declaration that `token` is in. */
static const gt_token *start_of_declaration(const gt_token *token)
{
    for (;; token--) {
        const gt_token *before = token - 1;
        bool is_label = is(before, ":") && !is(before - 1, ":") && !is(token, ":");
        if (!before->kind || is(before, ";") || is(before, "{") || is(before, "}") || is_label ||
            before->in_directive != token->in_directive)
            return token;
    }
}

static bool declaration_says(const gt_token *name, const char *word)
{
    for (const gt_token *at = start_of_declaration(name); at < name; at++) {
        if (is(at, word))
            return true;
    }
    return false;
}

/* The first token of a name such as `a::B<T>::~B`. */
static const gt_token *start_of_name(const gt_token *name)
{
    name -= is(name - 1, "~");
    while (is(name - 1, ":") && is(name - 2, ":")) {
        const gt_token *scope = name - 3, *open = is(scope, ">") ? opening_angle(scope) : NULL;
        scope = open ? open - 1 : scope;
        if (scope->kind != GT_TOKEN_WORD)
            return name - 2;
        name = scope;
    }
    return name;
}

static void add_spaces(const complaint *c, gt_spot name, bool with_host)
{
    if (with_host && !declaration_says(name.token, "__host__"))
        insert(c, beside(name, start_of_name(name.token)), "__host__ ");
    if (!declaration_says(name.token, "__device__"))
        insert(c, beside(name, start_of_name(name.token)), "__device__ ");
}

static bool is_only_for_device(gt_spot name)
{
    return declaration_says(name.token, "__device__") && !declaration_says(name.token, "__host__");
}

/* nvcc gives a function all the spaces that its declarations name. One that names none takes those
 * of the first. */
static void unite_spaces(const complaint *c)
{
    gt_spot later = find_quoted_name(c, c->error);
    bool is_overload = strstr(c->error->message, " cannot overload ");
    for (const gt_remark *note = c->error + 1; later.token && note < c->end; note++) {
        if (!gt_text_equal(note->message, "member declaration nearly matches") &&
            !gt_text_ends_with(note->message, "target attributes do not match") &&
            !(is_overload && gt_text_starts_with(note->message, "previous de")))
            continue;
        gt_spot first = find_quoted_name(c, note);
        if (!first.token)
            continue;
        bool with_host =
            is_overload || !is_only_for_device(first) || declaration_says(later.token, "__host__");
        add_spaces(c, first, with_host);
        add_spaces(c, later, with_host);
    }
}

/* With --expt-relaxed-constexpr, either side may call a constexpr function of the other's. */
static void relax_constexpr(const complaint *c)
{
    for (const gt_remark *note = c->error + 1; note < c->end; note++) {
        gt_spot name = gt_text_matches("candidate *: call to __* function from *", note->message)
                           ? find_quoted_name(c, note)
                           : (gt_spot){0};
        if (c->relaxes_constexpr && name.token && declaration_says(name.token, "constexpr"))
            add_spaces(c, name, true);
    }
}

/* The ';' that ends a declaration of variables, or NULL. Adds their names. */
static const gt_token *read_declarators(gt_arena *arena, const gt_token *first, gt_strings *names)
{
    int depth = 0, brackets = 0;
    for (const gt_token *at = first; at->kind && !is(at, "{"); at++) {
        if (is(at, ";"))
            return at;
        brackets += (is(at, "(") || is(at, "[")) - (is(at, ")") || is(at, "]"));
        depth += brackets ? 0 : is(at, "<") - is(at, ">");
        if (!depth && !brackets && at->kind == GT_TOKEN_WORD &&
            (is(at + 1, ";") || is(at + 1, ",") || is(at + 1, "[")))
            gt_strings_add(arena, names, gt_arena_strndup(arena, at->text, at->length));
    }
    return NULL;
}

/* nvcc runs no constructor or destructor of a __shared__ variable, and in a union neither does
 * clang. The name becomes a constant reference, which a lambda does not capture. */
static void hide_constructor(const complaint *c)
{
    gt_arena *arena = c->drafts->arena;
    gt_strings names = {0};
    const gt_token *first = c->spot.token ? start_of_declaration(c->spot.token) : NULL;
    const gt_token *end = first ? read_declarators(arena, first, &names) : NULL;
    if (!end || !names.count || !declaration_says(c->spot.token, "__shared__") ||
        declaration_says(c->spot.token, "extern"))
        return;
    const char *name = names.items[0];
    insert(c, beside(c->spot, first), gt_format(arena, "struct gt_%s_parts { ", name));
    for (const gt_token *at = first; at < end; at++) {
        if (is(at, "__shared__") || is(at, "__device__") || is(at, "static"))
            replace(c, beside(c->spot, at), "");
    }
    gt_buffer rest = {0};
    gt_buffer_puts(&rest,
                   "; }; union gt_@_room { __device__ gt_@_room() {} __device__ ~gt_@_room() {} "
                   "gt_@_parts parts; }; static __shared__ gt_@_room @_;");
    GT_EACH(const char *, each, names)
        gt_buffer_printf(&rest, " [[maybe_unused]] static constexpr auto &%s = @_.parts.%s;", *each,
                         *each);
    replace(c, beside(c->spot, end),
            gt_text_replace(arena, gt_buffer_finish(&rest, arena), "@", name));
}

static const struct {
    const char *message;
    void (*mend)(const complaint *);
} remedies[] = {
    {"use 'template' keyword to treat *", add_template},
    {"missing 'template' keyword prior to *", add_template},
    {"missing 'typename' prior to *", add_typename},
    {"*must be a type; did you forget 'typename'?", add_typename},
    {"explicit qualification required to use member *", add_this},
    {"embedding a #pragma directive within macro arguments *", drop_pragma},
    {"expected expression", mend_expression},
    {"expected '>>>'", mend_expression},
    {"* cannot overload __*", unite_spaces},
    {"out-of-line definition of * does not match any declaration in *", unite_spaces},
    {"no function template matches function template specialization *", unite_spaces},
    {"explicit instantiation of * does not refer to *", unite_spaces},
    {"no matching *", relax_constexpr},
    {"initialization is not supported for __shared__ variables*", hide_constructor},
};

bool gt_dialect_mend(gt_drafts *drafts, gt_diagnostics errors, bool relaxes_constexpr)
{
    GT_EACH(const gt_diagnostic, error, errors) {
        const gt_remark *remarks = error->remarks.items;
        for (size_t i = 0; i < GT_COUNT(remedies); i++) {
            if (gt_text_matches(remedies[i].message, remarks->message))
                remedies[i].mend(&(complaint){drafts, remarks, remarks + error->remarks.count,
                                              gt_drafts_find(drafts, remarks->at),
                                              relaxes_constexpr});
        }
    }
    return gt_drafts_commit(drafts);
}
