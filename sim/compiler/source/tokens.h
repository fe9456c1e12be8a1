/* Preprocessed C++ as tokens that can be edited. Writing them out keeps everything between them,
 * line markers included, so the compiler, gcov and debuggers see the user's own lines. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>
#include <string.h>

typedef enum {
    GT_PP_END,
    GT_PP_WORD,
    GT_PP_LITERAL,
    GT_PP_PUNCTUATION,
    GT_PP_DIRECTIVE
} gt_pp_token_kind;

typedef struct gt_source_file {
    const char *quoted; /* its name as a C string literal */
    const char *name;
    const struct gt_source_file *includer;
    int included_at; /* a line of the includer */
} gt_source_file;

/* '<' and '>' are always tokens of their own, but for "<=" and ">=". */
typedef struct gt_pp_token {
    const char *text;
    uint32_t length;
    int line;
    gt_pp_token_kind kind;
    bool in_system_header;
    const gt_source_file *file;
    struct gt_pp_token *partner; /* of a round, square or curly bracket */
    const char *before, *replacement, *after;
} gt_pp_token;

/* A few GT_PP_END lie before `first` and from `end` on, so neighbours can be read unchecked. */
typedef struct {
    gt_arena *arena;
    const char *text;
    gt_pp_token *first, *end;
} gt_pp_tokens;

/* `text` must outlive the tokens. Fails if its brackets do not match. Close them either way. */
bool gt_pp_tokens_open(gt_pp_tokens *tokens, gt_arena *arena, const char *text, gt_error *err);
void gt_pp_tokens_close(gt_pp_tokens *tokens);

/* Adds the whole text, with the edits. */
void gt_pp_tokens_write(const gt_pp_tokens *tokens, gt_buffer *out);
/* The tokens from `first` up to `end` on one line, with their replacements. */
char *gt_pp_tokens_spell(gt_arena *arena, const gt_pp_token *first, const gt_pp_token *end);

static inline bool gt_pp_token_is(const gt_pp_token *token, const char *text)
{
    return token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

/* `words` are separated by single spaces. */
bool gt_pp_token_among(const gt_pp_token *token, const char *words);
bool gt_pp_token_contains(const gt_pp_token *token, const char *text);
char *gt_pp_token_text(gt_arena *arena, const gt_pp_token *token);
gt_location gt_pp_token_location(const gt_pp_token *token);

/* The next token, stepping over all that a bracket opens. */
static inline gt_pp_token *gt_pp_token_skip(const gt_pp_token *token)
{
    return (token->partner > token ? token->partner : (gt_pp_token *)token) + 1;
}

/* The first `text` from `first` up to `end` that is not inside brackets, or NULL. */
gt_pp_token *gt_pp_tokens_find(gt_pp_token *first, const gt_pp_token *end, const char *text);
/* If `open` is a '<' that seems to start template arguments, the '>' that ends them; else NULL. */
gt_pp_token *gt_pp_token_closing_angle(gt_pp_token *open);

/* What is put before a token goes outside what is there already, and so does what is put after. */
void gt_pp_token_put_before(gt_arena *arena, gt_pp_token *token, const char *text);
void gt_pp_token_put_after(gt_arena *arena, gt_pp_token *token, const char *text);
/* Removes `first` to `last`, both included. */
void gt_pp_tokens_erase(gt_pp_token *first, const gt_pp_token *last);
