#include "changes/kernels.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_expansion all;
    uint32_t at;
    gt_token token; /* the one at that index, or the end */
} scanner;

static bool is_at(const scanner *s, const char *text)
{
    return gt_token_is(s->token, text);
}

/* Returns false where no kernel can go on. With #if, its braces need not balance. */
static bool advance(scanner *s)
{
    s->token = ++s->at < s->all.count ? s->all.items[s->at].token : (gt_token){0};
    return s->token.kind != GT_TOKEN_END && !is_at(s, "__global__");
}

static bool is_attribute(gt_token word)
{
    return (word.length > 4 && strncmp(word.text, "__", 2) == 0 &&
            strncmp(word.text + word.length - 2, "__", 2) == 0) ||
           gt_token_is(word, "decltype");
}

/* Goes to the opening brace. Returns false for a declaration. */
static bool read_head(scanner *s, gt_kernel_text *kernel)
{
    gt_token word = {0};
    int parentheses = 0, angles = 0;
    while (advance(s) && (parentheses || !(is_at(s, "{") || is_at(s, ";")))) {
        if (!parentheses && !angles && s->token.kind == GT_TOKEN_WORD)
            word = s->token;
        if (!parentheses && !angles && is_at(s, "(") && word.text && !is_attribute(word) &&
            !kernel->name)
            kernel->name = gt_arena_strndup(s->arena, word.text, word.length);
        angles += parentheses ? 0 : is_at(s, "<") - (angles && is_at(s, ">"));
        parentheses += is_at(s, "(") - (parentheses && is_at(s, ")"));
    }
    return is_at(s, "{") && kernel->name;
}

/* Goes to the closing brace. Returns the index after the kernel's last token. */
static uint32_t skip_body(scanner *s)
{
    int depth = 1;
    while (depth && advance(s))
        depth += is_at(s, "{") - is_at(s, "}");
    return s->at + !depth;
}

static void add_macro(gt_arena *arena, gt_kernel_text *kernel, const gt_macro *macro)
{
    GT_EACH(const gt_macro *, known, kernel->macros) {
        if (*known == macro)
            return;
    }
    GT_PUSH(arena, &kernel->macros, macro);
}

static void add_token(gt_arena *arena, gt_kernel_text *kernel, const gt_expanded_token *part)
{
    uint32_t count = kernel->code_lines.count;
    bool is_brace = gt_token_is(part->token, "{") || gt_token_is(part->token, "}");
    if (!is_brace && (!count || kernel->code_lines.items[count - 1] < part->first))
        GT_PUSH(arena, &kernel->code_lines, part->first);
    if (part->macro)
        add_macro(arena, kernel, part->macro);
    kernel->last = part->last > kernel->last ? part->last : kernel->last;
}

gt_kernel_texts gt_kernels_find(gt_arena *arena, const gt_macros *shared, gt_source_text file)
{
    gt_macros macros = {arena, .outer = shared};
    gt_macros_read(&macros, (gt_source_texts){&file, 1, 1});
    gt_kernel_texts kernels = {0};
    scanner s = {arena, gt_macros_expand(&macros, file.text), .at = UINT32_MAX};
    for (advance(&s); s.token.kind != GT_TOKEN_END;) {
        uint32_t start = s.at;
        gt_kernel_text kernel = {.first = s.all.items[start].first};
        if (!is_at(&s, "__global__")) {
            advance(&s);
        } else if (read_head(&s, &kernel)) {
            for (uint32_t end = skip_body(&s); start < end; start++)
                add_token(arena, &kernel, &s.all.items[start]);
            GT_PUSH(arena, &kernels, kernel);
        }
    }
    return kernels;
}
