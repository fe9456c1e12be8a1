#include "changes/kernels.h"

#include "base/tokens.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    gt_tokens tokens;
    gt_token token;
    const char *counted;
    uint32_t line;
} scanner;

static bool is_at(const scanner *s, const char *text)
{
    return gt_token_is(s->token, text);
}

/* Returns false where no kernel can go on. With #if, its braces need not balance. */
static bool advance(scanner *s)
{
    do
        s->token = gt_tokens_next(&s->tokens);
    while (s->token.kind != GT_TOKEN_END && s->token.in_directive);
    for (; s->counted < s->tokens.last; s->counted++)
        s->line += *s->counted == '\n';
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

static void read_body(scanner *s, gt_kernel_text *kernel)
{
    GT_PUSH(s->arena, &kernel->code_lines, kernel->first);
    kernel->last = s->line;
    for (int depth = 1; depth && advance(s); kernel->last = s->line) {
        int change = is_at(s, "{") - is_at(s, "}");
        depth += change;
        if (!change && kernel->code_lines.items[kernel->code_lines.count - 1] != s->line)
            GT_PUSH(s->arena, &kernel->code_lines, s->line);
    }
}

gt_kernel_texts gt_kernels_find(gt_arena *arena, const char *text)
{
    gt_kernel_texts kernels = {0};
    scanner s = {arena, {.next = text}, .counted = text, .line = 1};
    for (advance(&s); s.token.kind != GT_TOKEN_END;) {
        gt_kernel_text kernel = {.first = s.line};
        if (!is_at(&s, "__global__")) {
            advance(&s);
        } else if (read_head(&s, &kernel)) {
            read_body(&s, &kernel);
            GT_PUSH(arena, &kernels, kernel);
        }
    }
    return kernels;
}
