#include "dialect.h"

#include "base/text.h"
#include "complaint.h"

#include <ctype.h>
#include <string.h>

static bool is(const gt_token *token, const char *text)
{
    return gt_token_is(*token, text);
}

static bool follows_member_access(const gt_token *name)
{
    return name->kind == GT_TOKEN_WORD &&
           (is(name - 1, ".") || (is(name - 1, ">") && is(name - 2, "-")) ||
            (is(name - 1, ":") && is(name - 2, ":")));
}

static void add_template(const gt_complaint *c)
{
    gt_spot spot = gt_complaint_name(c, c->error);
    const gt_token *name = spot.token;
    /* clang may point at the start of a qualified name. */
    while (name && name->kind && !is(name, ";") &&
           !(follows_member_access(name) && is(name + 1, "<")))
        name++;
    if (name && follows_member_access(name))
        gt_complaint_insert(c, gt_spot_beside(spot, name), "template ");
}

static void add_typename(const gt_complaint *c)
{
    gt_spot spot = gt_complaint_name(c, c->error);
    if (spot.token && !is(spot.token - 1, "typename"))
        gt_complaint_insert(c, spot, "typename ");
}

static void add_this(const gt_complaint *c)
{
    gt_spot spot = gt_complaint_name(c, c->error);
    if (spot.token)
        gt_complaint_insert(c, spot, "this->");
}

/* Such a pragma is a hint, mostly to unroll. */
static void drop_pragma(const gt_complaint *c)
{
    const gt_token *name = c->spot.token;
    if (name && is(name - 1, "#"))
        gt_drafts_edit(c->drafts, c->spot.draft, (gt_edit){name[-1].text, 1, "//"});
}

static bool is_unroll_pragma(const gt_token *hash)
{
    return is(hash, "#") && is(hash + 1, "pragma") && is(hash + 2, "unroll");
}

/* nvcc only warns of a count that it cannot use, and of a pragma that no loop follows. The error is
 * in the pragma, or just after it. */
static void drop_unrolling(const gt_complaint *c)
{
    const gt_token *at = c->spot.token;
    at -= at && !at->in_directive;
    while (at && at->in_directive && !is(at, "#"))
        at--;
    if (at && at->kind && is_unroll_pragma(at))
        gt_drafts_edit(c->drafts, c->spot.draft, (gt_edit){at->text, 1, "//"});
}

static bool is_spaced_chevron(const gt_token *first, const char *sign)
{
    return is(first, sign) && is(first + 1, sign) && is(first + 2, sign) &&
           first[2].text != first->text + 2;
}

/* Visual Studio formats a launch as `k << <1, 2 >> > ()`. */
static void join_chevrons(const gt_complaint *c, gt_spot spot)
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
        gt_complaint_replace(c, gt_spot_beside(spot, ends[i]), i ? ">>>" : "<<<");
        gt_complaint_replace(c, gt_spot_beside(spot, ends[i] + 1), "");
        gt_complaint_replace(c, gt_spot_beside(spot, ends[i] + 2), "");
    }
}

static bool is_in_configuration(const gt_token *at)
{
    for (; at->kind && !is(at, ";"); at--) {
        if (is(at, "<") && is(at - 1, "<") && is(at - 2, "<"))
            return true;
    }
    return false;
}

static void mend_expression(const gt_complaint *c)
{
    const gt_remark *last = c->error;
    while (last + 1 < c->end && gt_text_starts_with(last[1].message, "expanded from macro"))
        last++;
    gt_spot spot = c->spot.token && c->spot.token->kind == GT_TOKEN_SIGN
                       ? c->spot
                       : gt_drafts_find(c->drafts, last->at);
    const gt_token *at = spot.token;
    /* nvcc preprocesses twice, so a macro can make a directive. */
    if (at && is(at, "#") && is(at + 1, "pragma"))
        gt_complaint_replace(c, spot,
                             is(at + 2, "unroll") && strchr("\r\n", at[2].text[at[2].length])
                                 ? "_Pragma(\"unroll\") //"
                                 : "//");
    if (at && (is(at, "<") || is(at, ">")))
        join_chevrons(c, is(at, ">") && is(at - 1, ">") ? gt_spot_beside(spot, at - 1) : spot);
    if (at && is(at, "{") && is_in_configuration(at))
        gt_complaint_insert(c, spot, "dim3");
    /* In `x.f<1>()`, clang has taken the brackets for comparisons. */
    const gt_token *open = at && is(at, ")") && is(at - 1, "(") && is(at - 2, ">")
                               ? gt_spot_opening_angle(at - 2)
                               : NULL;
    if (open && follows_member_access(open - 1))
        gt_complaint_insert(c, gt_spot_beside(spot, open - 1), "template ");
}

/* The ';' that ends a declaration of variables, or NULL. Adds their names. */
static const gt_token *read_declarators(gt_arena *arena, const gt_token *first, gt_strings *names)
{
    int depth = 0, brackets = 0;
    for (const gt_token *at = first; at->kind; at++) {
        if (!brackets && is(at, ";"))
            return at;
        brackets += (is(at, "(") || is(at, "[") || is(at, "{")) -
                    (is(at, ")") || is(at, "]") || is(at, "}"));
        depth += brackets ? 0 : is(at, "<") - is(at, ">");
        if (!depth && !brackets && at->kind == GT_TOKEN_WORD &&
            (is(at + 1, ";") || is(at + 1, ",") || is(at + 1, "[")))
            gt_strings_add(arena, names, gt_arena_strndup(arena, at->text, at->length));
    }
    return NULL;
}

/* For the name in `struct { ... } name`, the opening brace; for any other, itself. */
static const gt_token *before_members(const gt_token *name)
{
    const gt_token *open = is(name - 1, "}") ? gt_spot_enclosing(name - 1, "{", "}") : NULL;
    return open ? open : name;
}

/* nvcc runs no constructor or destructor of a __shared__ variable, and in a union neither does
 * clang. The name becomes a constant reference, which a lambda does not capture. */
static void hide_constructor(const gt_complaint *c)
{
    gt_arena *arena = c->drafts->arena;
    gt_strings names = {0};
    const gt_token *head = c->spot.token ? before_members(c->spot.token) : NULL;
    const gt_token *first = head ? gt_spot_declaration(head) : NULL;
    const gt_token *end = first ? read_declarators(arena, first, &names) : NULL;
    if (!end || !names.count || !gt_spot_declares(head, "__shared__") ||
        gt_spot_declares(head, "extern"))
        return;
    const char *name = names.items[0];
    gt_complaint_insert(c, gt_spot_beside(c->spot, first),
                        gt_format(arena, "struct gt_%s_parts { ", name));
    for (const gt_token *at = first; at < head; at++) {
        if (is(at, "__shared__") || is(at, "__device__") || is(at, "static"))
            gt_complaint_replace(c, gt_spot_beside(c->spot, at), "");
    }
    gt_buffer rest = {0};
    gt_buffer_puts(&rest,
                   "; }; union gt_@_room { __device__ gt_@_room() {} __device__ ~gt_@_room() {} "
                   "gt_@_parts parts; }; static __shared__ gt_@_room @_;");
    GT_EACH(const char *, each, names)
        gt_buffer_printf(&rest, " [[maybe_unused]] static constexpr auto &%s = @_.parts.%s;", *each,
                         *each);
    gt_complaint_replace(c, gt_spot_beside(c->spot, end),
                         gt_text_replace(arena, gt_buffer_finish(&rest, arena), "@", name));
}

/* Dynamic shared memory has the size that the launch gives it. */
static void drop_size(const gt_complaint *c)
{
    const gt_token *name = c->spot.token;
    while (name && name->kind && !is(name, ";") && !is(name, "["))
        name++;
    for (const gt_token *at = name && is(name, "[") ? name + 1 : NULL;
         at && at->kind && !is(at, "]"); at++)
        gt_complaint_replace(c, gt_spot_beside(c->spot, at), "");
}

/* nvcc passes on `%laneid` in assembly as it is, where clang wants `%%laneid`. */
static void escape_registers(const gt_complaint *c)
{
    for (const gt_remark *remark = c->error; remark < c->end; remark++) {
        gt_spot spot = gt_drafts_find(c->drafts, remark->at);
        const gt_token *token = spot.token;
        while (token && token->kind == GT_TOKEN_STRING && token[-1].kind == GT_TOKEN_STRING)
            token--;
        for (; token && token->kind == GT_TOKEN_STRING; token++) {
            for (const char *at = token->text; at + 1 < token->text + token->length; at++) {
                if (at[0] == '%' && (isalpha((unsigned char)at[1]) || at[1] == '_'))
                    gt_drafts_edit(c->drafts, spot.draft, (gt_edit){at, 0, "%"});
                at += at[0] == '%';
            }
        }
    }
}

/* nvcc needs no comma between the operands of assembly: `:: "r"(a) "l"(b)`. */
static void add_comma(const gt_complaint *c)
{
    const gt_token *at = c->spot.token;
    if (at && at->kind == GT_TOKEN_STRING && is(at - 1, ")") && is(at + 1, "("))
        gt_drafts_edit(c->drafts, c->spot.draft, (gt_edit){at[-1].text + 1, 0, ","});
}

/* nvcc only warns if a case label comes after `int n = 1;`, which becomes `int n; n = 1;`. */
static void assign_instead(const gt_complaint *c)
{
    gt_arena *arena = c->drafts->arena;
    for (const gt_remark *note = c->error + 1; note < c->end; note++) {
        gt_spot name = gt_text_equal(note->message, "jump bypasses variable initialization")
                           ? gt_drafts_find(c->drafts, note->at)
                           : (gt_spot){0};
        if (!name.token || !is(name.token + 1, "=") || is(name.token - 1, "&"))
            continue;
        const gt_token *first = gt_spot_declaration(name.token), *end = name.token;
        for (int depth = 0; end->kind && (depth || !(is(end, ",") || is(end, ";"))); end++)
            depth += (is(end, "(") || is(end, "{")) - (is(end, ")") || is(end, "}"));
        if (!is(end, ";"))
            continue;
        if (is(first, "const") && !gt_spot_declares(name.token, "*"))
            gt_complaint_replace(c, gt_spot_beside(name, first), "");
        gt_complaint_insert(c, gt_spot_beside(name, name.token + 1),
                            gt_format(arena, "; %.*s ", (int)name.token->length, name.token->text));
    }
}

/* As in `if (pointer > 0)`. */
static void make_zero_a_pointer(const gt_complaint *c)
{
    const gt_token *zero = c->spot.token ? c->spot.token + 1 + is(c->spot.token + 1, "=") : NULL;
    if (zero && (is(zero, "0") || is(zero, "NULL")))
        gt_complaint_insert(c, gt_spot_beside(c->spot, zero), "(void *)");
}

/* How many arguments the '<' at `open` has; 0 if that is not known. */
static int count_arguments(const gt_token *open)
{
    int count = 1, depth = 1;
    for (const gt_token *at = open + 1; at->kind && !is(at, ";") && !is(at, "."); at++) {
        depth += (is(at, "<") || is(at, "(")) - (is(at, ">") || is(at, ")"));
        count += depth == 1 && is(at, ",");
        if (!depth)
            return count;
    }
    return 0;
}

/* In an alias that a typedef uses, nvcc lets `template <class...> class T` take a template whose
 * later parameters are values with defaults. clang does so once T has as many parameters as it is
 * given. */
static void spell_out_pack(const gt_complaint *c)
{
    gt_spot spot = c->spot;
    for (const gt_remark *note = c->error + 1; note < c->end; note++) {
        if (gt_text_starts_with(c->error->message, "template template argument") &&
            gt_text_equal(note->message, "previous template template parameter is here"))
            spot = gt_drafts_find(c->drafts, note->at);
    }
    const gt_token *close = spot.token;
    if (!close || !is(close, ">") || !is(close - 1, ".") || !close[1].kind ||
        close[2].kind != GT_TOKEN_WORD)
        return;
    const char *name = gt_arena_strndup(c->drafts->arena, close[2].text, close[2].length);
    const gt_token *use = close + 3;
    while (use->kind && !is(use, ";") && !(is(use, name) && is(use + 1, "<")))
        use++;
    int count = is(use, name) ? count_arguments(use + 1) : 0;
    gt_buffer more = {0};
    for (int i = 1; i < count; i++)
        gt_buffer_puts(&more, ", class");
    const char *text = gt_buffer_finish(&more, c->drafts->arena);
    if (count)
        gt_drafts_edit(c->drafts, spot.draft, (gt_edit){close[-3].text, strlen("..."), text});
}

static const struct {
    const char *message;
    void (*mend)(const gt_complaint *);
} remedies[] = {
    {"use 'template' keyword to treat *", add_template},
    {"missing 'template' keyword prior to *", add_template},
    {"reference to overloaded function could not be resolved; did you mean to call it?",
     add_template},
    {"missing 'typename' prior to *", add_typename},
    {"*must be a type; did you forget 'typename'?", add_typename},
    {"explicit qualification required to use member *", add_this},
    {"embedding a #pragma directive within macro arguments *", drop_pragma},
    {"expected a for, while, or do-while loop to follow '#pragma unroll'", drop_unrolling},
    {"* directives '#pragma unroll*", drop_unrolling},
    {"invalid value '*'; must be positive", drop_unrolling},
    {"invalid argument of type *; expected an integer type", drop_unrolling},
    {"expression is not an integral constant expression", drop_unrolling},
    {"expected expression", mend_expression},
    {"expected '>>>'", mend_expression},
    {"__shared__ variable * cannot be 'extern'", drop_size},
    {"ordered comparison between pointer and zero *", make_zero_a_pointer},
    {"cannot jump from switch statement to this case label", assign_instead},
    {"template argument for non-type template parameter must be an expression", spell_out_pack},
    {"template template argument has different template parameters *", spell_out_pack},
    {"expected ')'", add_comma},
    {"invalid % escape in inline assembly string", escape_registers},
    {"invalid operand number in inline asm string", escape_registers},
    {"initialization is not supported for __shared__ variables*", hide_constructor},
};

void gt_dialect_mend(gt_drafts *drafts, gt_diagnostics errors)
{
    GT_EACH(const gt_diagnostic, error, errors) {
        for (size_t i = 0; i < GT_COUNT(remedies); i++) {
            if (!gt_text_matches(remedies[i].message, error->remarks.items->message))
                continue;
            gt_complaint c = gt_complaint_of(drafts, error);
            remedies[i].mend(&c);
        }
    }
}

bool gt_dialect_switch(gt_arena *arena, gt_strings *flags, const char *said)
{
    static const char *const switches[][2] = {
        {"undeclared identifier 'cuda'", "-DGT_SIM_GROUPS_INCLUDE_CCCL"},
        {"in namespace 'cuda", "-DGT_SIM_GROUPS_INCLUDE_CCCL"},
        {"in namespace 'std'", "-includefunctional"}, /* nvcc does, for extended lambdas */
        {"from macro '__nv_is_extended_", "-DGT_SIM_LAMBDAS_ARE_EXTENDED=true"},
    };
    uint32_t before = flags->count;
    for (size_t i = 0; i < GT_COUNT(switches); i++) {
        if (strstr(said, switches[i][0]))
            gt_strings_add_new(arena, flags, switches[i][1]);
    }
    return flags->count > before;
}
