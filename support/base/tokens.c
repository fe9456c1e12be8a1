#include "base/tokens.h"

#include <ctype.h>
#include <string.h>

static size_t splice_length(const char *at)
{
    if (*at != '\\')
        return 0;
    return at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

static void skip_space(gt_tokens *t)
{
    for (const char *at = t->next;; t->next = at) {
        if (*at == '\n') {
            t->in_line = t->in_directive = t->after_hash = t->wants_header = false;
            at++;
        } else if (isspace((unsigned char)*at)) {
            at++;
        } else if (splice_length(at)) {
            at += splice_length(at);
        } else if (strncmp(at, "\xef\xbb\xbf", 3) == 0) {
            at += 3;
        } else if (at[0] == '/' && at[1] == '/') {
            while (*at && *at != '\n')
                at += splice_length(at) ? splice_length(at) : 1;
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return;
        }
    }
}

/* One that is not closed ends with its line, as an apostrophe in `#if 0` text must. */
static gt_token read_quoted(gt_tokens *t, gt_token_kind kind, char closer)
{
    const char *start = t->next + 1, *at = start;
    while (*at && *at != closer && *at != '\n')
        at += kind != GT_TOKEN_HEADER && *at == '\\' && at[1] ? 2 : 1;
    t->next = at + (*at == closer);
    if (kind == GT_TOKEN_SIGN)
        return (gt_token){kind, start - 1, (size_t)(t->next - start) + 1, t->in_directive};
    return (gt_token){kind, start, (size_t)(at - start), t->in_directive};
}

/* `t->next` is at the quote of R"mark(text)mark". */
static gt_token read_raw(gt_tokens *t)
{
    const char *mark = t->next + 1;
    size_t length = strcspn(mark, "( \n\"");
    if (mark[length] != '(')
        return read_quoted(t, GT_TOKEN_STRING, '"');
    const char *start = mark + length + 1, *at = start;
    while (*at && (*at != ')' || strncmp(at + 1, mark, length) != 0 || at[length + 1] != '"'))
        at++;
    t->next = *at ? at + length + 2 : at;
    return (gt_token){GT_TOKEN_STRING, start, (size_t)(at - start), t->in_directive};
}

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* A preprocessor writes a name that is not ASCII with these. */
static bool starts_escape(const char *at)
{
    return at[0] == '\\' && (at[1] == 'u' || at[1] == 'U');
}

static bool starts_number(const char *at)
{
    return isdigit((unsigned char)at[*at == '.']);
}

static bool continues_number(const char *at)
{
    return *at == '.' || (*at == '\'' && isalnum((unsigned char)at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1]));
}

static gt_token read_word(gt_tokens *t)
{
    const char *start = t->next, *at = start;
    bool is_number = starts_number(start);
    for (at++; is_word_character(*at) || (is_number ? continues_number(at) : starts_escape(at));)
        at++;
    t->next = at;
    if (*at == '"' && at[-1] == 'R' && at - start <= 3 && strchr("RLuU", *start))
        return read_raw(t);
    return (gt_token){GT_TOKEN_WORD, start, (size_t)(at - start), t->in_directive};
}

static bool takes_header(gt_token word, bool after_hash)
{
    if (!after_hash)
        return word.in_directive && gt_token_is(word, "__has_include");
    return gt_token_is(word, "include") || gt_token_is(word, "include_next") ||
           gt_token_is(word, "import") || gt_token_is(word, "embed");
}

gt_token gt_tokens_next(gt_tokens *t)
{
    skip_space(t);
    t->last = t->next;
    char c = *t->next;
    bool after_hash = t->after_hash, wants_header = t->wants_header;
    t->after_hash = c == '#' && !t->in_line;
    t->in_directive |= t->after_hash;
    t->in_line = true;
    t->wants_header &= c == '(';
    if (!c)
        return (gt_token){.text = t->next};
    if (wants_header && (c == '"' || c == '<'))
        return read_quoted(t, GT_TOKEN_HEADER, c == '<' ? '>' : c);
    if (c == '"' || c == '\'')
        return read_quoted(t, c == '"' ? GT_TOKEN_STRING : GT_TOKEN_SIGN, c);
    if (!is_word_character(c) && !starts_escape(t->next) && !starts_number(t->next))
        return (gt_token){GT_TOKEN_SIGN, t->next++, 1, t->in_directive};
    gt_token word = read_word(t);
    t->has_computed_include |= wants_header;
    t->wants_header = takes_header(word, after_hash);
    return word;
}

bool gt_token_is(gt_token token, const char *text)
{
    return (token.kind == GT_TOKEN_WORD || token.kind == GT_TOKEN_SIGN) &&
           strncmp(token.text, text, token.length) == 0 && !text[token.length];
}
