/* Reads preprocessed text into tokens that can be edited, following its line markers. */
#include "tokens.h"

#include "base/tokens.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

enum { PADDING = 8 };

typedef struct {
    gt_arena *arena;
    const char *at;
    const gt_source_file *file;
    int line;
    bool in_system_header;
    gt_pp_token *items;
    size_t count, capacity;
} reader;

static void advance(reader *r, const char *to)
{
    for (; r->at < to; r->at++)
        r->line += *r->at == '\n';
}

/* Takes the text up to `end` as a token. */
static void emit(reader *r, gt_pp_token_kind kind, const char *end)
{
    if (r->count == r->capacity) {
        r->capacity = r->capacity ? 2 * r->capacity : 1024;
        r->items = gt_realloc(r->items, r->capacity * sizeof *r->items);
    }
    r->items[r->count++] = (gt_pp_token){r->at, (uint32_t)(end - r->at), r->line,
                                         kind,  r->in_system_header,     .file = r->file};
    advance(r, end);
}

/* The lexer gives one character at a time. */
static const char *end_of_punctuation(const char *at)
{
    if (strncmp(at, "...", 3) == 0)
        return at + 3;
    bool doubled = at[1] == at[0] && strchr(":&|+-", at[0]);
    bool assigns = at[1] == '=' && strchr("=!<>+-*/%&|^", at[0]);
    return at + (doubled || assigns || (at[0] == '-' && at[1] == '>') ? 2 : 1);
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

static void enter_file(reader *r, const char *quote, const char *end, bool entering, bool returning)
{
    const gt_source_file *from = returning && r->file->includer ? r->file->includer : r->file;
    size_t length = (size_t)(end - quote);
    r->file = from;
    if (!entering && strlen(from->quoted) == length && memcmp(from->quoted, quote, length) == 0)
        return;
    gt_source_file *file = gt_arena_alloc(r->arena, sizeof *file);
    file->quoted = gt_arena_strndup(r->arena, quote, length);
    file->name = unquote(r->arena, file->quoted);
    file->includer = entering ? from : from->includer;
    file->included_at = entering ? r->line : from->included_at;
    r->file = file;
}

/* A marker reads: # LINE "FILE" FLAGS. Flag 1 enters a file, 2 returns to one, 3 is a system's. */
static void read_directive(reader *r)
{
    const char *end = r->at + strcspn(r->at, "\n");
    if (r->at[1] != ' ' || !isdigit((unsigned char)r->at[2])) {
        emit(r, GT_PP_DIRECTIVE, end);
        return;
    }
    char *rest;
    long line = strtol(r->at + 2, &rest, 10);
    if (rest[0] == ' ' && rest[1] == '"') {
        gt_tokens name = {.next = rest + 1};
        gt_tokens_next(&name);
        const char *flags = name.next;
        size_t length = flags < end ? (size_t)(end - flags) : 0;
        enter_file(r, rest + 1, flags, memchr(flags, '1', length), memchr(flags, '2', length));
        r->in_system_header = memchr(flags, '3', length);
    }
    r->line = line < INT_MAX / 2 ? (int)line - 1 : 0;
    r->at = end;
}

static void read_all(reader *r)
{
    gt_tokens tokens = {.next = r->at};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind; tokens.next = r->at) {
        advance(r, tokens.last);
        if (token.in_directive)
            read_directive(r);
        else if (token.kind == GT_TOKEN_SIGN && *token.text != '\'')
            emit(r, GT_PP_PUNCTUATION, end_of_punctuation(r->at));
        else if (token.kind == GT_TOKEN_WORD && !isdigit((unsigned char)*r->at) && *r->at != '.')
            emit(r, GT_PP_WORD, tokens.next);
        else
            emit(r, GT_PP_LITERAL, tokens.next);
    }
    advance(r, tokens.next);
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
    reader r = {arena, text, &unnamed, .line = 1};
    for (int i = 0; i < PADDING; i++)
        emit(&r, GT_PP_END, r.at);
    read_all(&r);
    for (int i = 0; i < PADDING; i++)
        emit(&r, GT_PP_END, r.at);
    *tokens = (gt_pp_tokens){arena, text, r.items + PADDING, r.items + r.count - PADDING};
    return match_brackets(tokens, err);
}

void gt_pp_tokens_close(gt_pp_tokens *tokens)
{
    if (tokens->first)
        free(tokens->first - PADDING);
    *tokens = (gt_pp_tokens){0};
}
