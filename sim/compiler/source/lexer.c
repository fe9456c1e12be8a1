/* Cuts preprocessed text into tokens, following its line markers. */
#include "tokens.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

enum { PADDING = 8, LONGEST_RAW_DELIMITER = 16 };

typedef struct {
    gt_arena *arena;
    const char *at;
    const gt_source_file *file;
    int line;
    bool in_system_header, at_line_start;
    gt_pp_token *items;
    size_t count, capacity;
} lexer;

static bool is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* Takes the text up to `end` as a token. */
static void emit(lexer *lx, gt_pp_token_kind kind, const char *end)
{
    if (lx->count == lx->capacity) {
        lx->capacity = lx->capacity ? 2 * lx->capacity : 1024;
        lx->items = gt_realloc(lx->items, lx->capacity * sizeof *lx->items);
    }
    lx->items[lx->count++] = (gt_pp_token){lx->at, (uint32_t)(end - lx->at), lx->line,
                                           kind,   lx->in_system_header,     .file = lx->file};
    for (; lx->at < end; lx->at++)
        lx->line += *lx->at == '\n';
}

static const char *end_of_quoted(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *end_of_raw_string(const char *quote)
{
    size_t length = strcspn(quote + 1, "( \n");
    if (quote[1 + length] != '(' || length > LONGEST_RAW_DELIMITER)
        return end_of_quoted(quote);
    for (const char *at = quote + length + 2; (at = strchr(at, ')')); at++) {
        if (strncmp(at + 1, quote + 1, length) == 0 && at[1 + length] == '"')
            return at + length + 2;
    }
    return quote + strlen(quote);
}

static const char *end_of_number(const char *at)
{
    for (at++;; at++) {
        bool is_sign = (*at == '+' || *at == '-') && strchr("eEpP", at[-1]);
        if (!is_word_byte(*at) && *at != '.' && !is_sign && !(*at == '\'' && is_word_byte(at[1])))
            return at;
    }
}

static const char *end_of_punctuation(const char *at)
{
    if (strncmp(at, "...", 3) == 0)
        return at + 3;
    bool doubled = at[1] == at[0] && strchr(":&|+-", at[0]);
    bool assigns = at[1] == '=' && strchr("=!<>+-*/%&|^", at[0]);
    return at + (doubled || assigns || (at[0] == '-' && at[1] == '>') ? 2 : 1);
}

static void read_word(lexer *lx)
{
    const char *end = lx->at;
    while (is_word_byte(*end) || (end[0] == '\\' && (end[1] == 'u' || end[1] == 'U')))
        end++;
    gt_pp_token word = {lx->at, .length = (uint32_t)(end - lx->at)};
    if (*end == '"' && gt_pp_token_among(&word, "R LR uR UR u8R"))
        emit(lx, GT_PP_LITERAL, end_of_raw_string(end));
    else
        emit(lx, GT_PP_WORD, end);
}

static char *unquote(gt_arena *arena, const char *quoted)
{
    char *name = gt_arena_strdup(arena, quoted), *to = name;
    for (const char *at = quoted + 1; at[0] && at[1];) {
        if (at[0] == '\\' && isdigit((unsigned char)at[1]) && at[2] && at[3]) {
            *to++ = (char)((at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0'));
            at += 4;
        } else {
            at += *at == '\\';
            *to++ = *at++;
        }
    }
    *to = '\0';
    return name;
}

static void enter_file(lexer *lx, const char *quote, const char *end, bool entering, bool returning)
{
    const gt_source_file *from = returning && lx->file->includer ? lx->file->includer : lx->file;
    size_t length = (size_t)(end - quote);
    lx->file = from;
    if (!entering && strlen(from->quoted) == length && memcmp(from->quoted, quote, length) == 0)
        return;
    gt_source_file *file = gt_arena_alloc(lx->arena, sizeof *file);
    file->quoted = gt_arena_strndup(lx->arena, quote, length);
    file->name = unquote(lx->arena, file->quoted);
    file->includer = entering ? from : from->includer;
    file->included_at = entering ? lx->line : from->included_at;
    lx->file = file;
}

/* A marker reads: # LINE "FILE" FLAGS. Flag 1 enters a file, 2 returns to one, 3 is a system's. */
static void read_directive(lexer *lx)
{
    const char *end = lx->at + strcspn(lx->at, "\n");
    if (lx->at[1] != ' ' || !isdigit((unsigned char)lx->at[2])) {
        emit(lx, GT_PP_DIRECTIVE, end);
        return;
    }
    char *rest;
    long line = strtol(lx->at + 2, &rest, 10);
    if (rest[0] == ' ' && rest[1] == '"') {
        const char *flags = end_of_quoted(rest + 1);
        size_t length = flags < end ? (size_t)(end - flags) : 0;
        enter_file(lx, rest + 1, flags, memchr(flags, '1', length), memchr(flags, '2', length));
        lx->in_system_header = memchr(flags, '3', length);
    }
    lx->line = line < INT_MAX / 2 ? (int)line - 1 : 0;
    lx->at = end;
}

static void read_next(lexer *lx)
{
    unsigned char c = (unsigned char)*lx->at;
    if (isspace(c)) {
        lx->line += c == '\n';
        lx->at_line_start |= c == '\n';
        lx->at++;
        return;
    }
    if (c == '#' && lx->at_line_start)
        read_directive(lx);
    else if (isdigit(c) || (c == '.' && isdigit((unsigned char)lx->at[1])))
        emit(lx, GT_PP_LITERAL, end_of_number(lx->at));
    else if (is_word_byte((char)c))
        read_word(lx);
    else if (c == '"' || c == '\'')
        emit(lx, GT_PP_LITERAL, end_of_quoted(lx->at));
    else
        emit(lx, GT_PP_PUNCTUATION, end_of_punctuation(lx->at));
    lx->at_line_start = false;
}

static bool match_brackets(gt_pp_tokens *tokens, gt_error *err)
{
    static const char openers[] = "([{", closers[] = ")]}";
    gt_pp_token *open = NULL; /* until it is closed, its partner is the bracket around it */
    for (gt_pp_token *at = tokens->first; at < tokens->end; at++) {
        if (at->kind != GT_PP_PUNCTUATION)
            continue;
        const char *closer = strchr(closers, *at->text);
        if (strchr(openers, *at->text)) {
            at->partner = open;
            open = at;
        } else if (closer && open && *open->text == openers[closer - closers]) {
            at->partner = open;
            open = open->partner;
            at->partner->partner = at;
        } else if (closer && open) {
            return GT_FAIL(err, gt_pp_token_location(at), "'%c' does not match the '%c' of line %d",
                           *at->text, *open->text, open->line);
        } else if (closer) {
            return GT_FAIL(err, gt_pp_token_location(at), "'%c' closes nothing", *at->text);
        }
    }
    return !open || GT_FAIL(err, gt_pp_token_location(open), "'%c' is never closed", *open->text);
}

bool gt_pp_tokens_open(gt_pp_tokens *tokens, gt_arena *arena, const char *text, gt_error *err)
{
    static const gt_source_file unnamed = {"\"<input>\"", .name = "<input>"};
    lexer lx = {arena, text, &unnamed, .line = 1, .at_line_start = true};
    for (int i = 0; i < PADDING; i++)
        emit(&lx, GT_PP_END, lx.at);
    while (*lx.at)
        read_next(&lx);
    for (int i = 0; i < PADDING; i++)
        emit(&lx, GT_PP_END, lx.at);
    *tokens = (gt_pp_tokens){arena, text, lx.items + PADDING, lx.items + lx.count - PADDING};
    return match_brackets(tokens, err);
}

void gt_pp_tokens_close(gt_pp_tokens *tokens)
{
    if (tokens->first)
        free(tokens->first - PADDING);
    *tokens = (gt_pp_tokens){0};
}
