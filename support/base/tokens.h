/* Splits C, C++ or CUDA text into tokens, without preprocessing it. Any text is accepted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    GT_TOKEN_END,
    GT_TOKEN_WORD,   /* a name or a number */
    GT_TOKEN_STRING, /* its text is what the quotes hold */
    GT_TOKEN_HEADER, /* what <> or "" hold after #include, #embed or __has_include */
    GT_TOKEN_SIGN,   /* one character, or a character literal */
} gt_token_kind;

typedef struct {
    gt_token_kind kind;
    const char *text; /* points into the source, and is not terminated */
    size_t length;
    bool in_directive;
} gt_token;

/* Set `next` to the text, and leave the rest zero. */
typedef struct {
    const char *next;
    const char *last; /* where the last token starts, with its quote or prefix */
    bool in_line, in_directive, after_hash, wants_header;
    bool has_computed_include; /* an `#include MACRO` has been seen */
} gt_tokens;

gt_token gt_tokens_next(gt_tokens *tokens);
/* Whether `token` is this word or punctuator. */
bool gt_token_is(gt_token token, const char *text);
