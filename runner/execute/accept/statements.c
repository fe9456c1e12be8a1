#include "accept/statements.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/tokens.h"
#include "base/utf8.h"

#include <string.h>

enum { LONGEST_LINE = 400 };

const char *gt_code_between(gt_arena *arena, const char *start, const char *end)
{
    gt_buffer code = {0};
    const char *last_end = start;
    gt_tokens tokens = {.next = start};
    for (; tokens.next < end && gt_tokens_next(&tokens).kind != GT_TOKEN_END;
         last_end = tokens.next) {
        if (code.length && last_end < tokens.last)
            gt_buffer_putc(&code, ' ');
        for (const char *at = tokens.last; at < tokens.next && !strchr("\r\n", *at); at++)
            gt_buffer_putc(&code, *at);
    }
    const char *cleaned = gt_utf8_cleaned(arena, gt_buffer_text(&code));
    gt_buffer_close(&code);
    return cleaned;
}

const char *gt_code_key(gt_arena *arena, const char *code)
{
    char *key = gt_arena_strdup(arena, code), *end = key;
    for (; *code; code++) {
        if (!strchr(" {}", *code))
            *end++ = *code;
    }
    *end = '\0';
    return key;
}

static int count_lines(const char *start, const char *end)
{
    int count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

static void add_line(gt_arena *arena, gt_strings *lines, const char *start, const char *end)
{
    char *code = start ? gt_arena_strdup(arena, gt_code_between(arena, start, end)) : NULL;
    if (code)
        code[gt_utf8_prefix(code, LONGEST_LINE)] = '\0';
    gt_strings_add(arena, lines, code);
}

gt_strings gt_code_lines(gt_arena *arena, const char *text)
{
    gt_strings lines = {0};
    const char *counted = text, *start = NULL, *end = NULL;
    for (gt_tokens tokens = {.next = text}; gt_tokens_next(&tokens).kind != GT_TOKEN_END;) {
        for (int breaks = count_lines(counted, tokens.last); breaks; breaks--, start = NULL)
            add_line(arena, &lines, start, end);
        counted = tokens.last;
        start = start ? start : tokens.last;
        end = tokens.next;
    }
    add_line(arena, &lines, start, end);
    return lines;
}

typedef struct {
    gt_arena *arena;
    gt_statements all;
    gt_statement open; /* without a start between two statements */
    gt_token first, previous;
    int parentheses, line;
    uint64_t called; /* a hash of the names before its outermost parentheses, or 0 */

    int braces; /* within the function */
    uint32_t functions;
    uint64_t function_name;
} splitter;

static void end_statement(splitter *s)
{
    if (s->open.start) {
        s->open.key = gt_code_key(s->arena, gt_code_between(s->arena, s->open.start, s->open.end));
        s->open.function = s->braces ? s->functions : 0;
        s->open.function_name = s->braces ? s->function_name : 0;
        GT_PUSH(s->arena, &s->all, s->open);
    }
    s->open = (gt_statement){0};
    s->parentheses = 0;
    s->called = 0;
}

/* The head of a namespace or a class has no parentheses. */
static void open_brace(splitter *s)
{
    if (!s->braces && s->called) {
        s->functions++;
        s->function_name = s->called;
    }
    s->braces += s->braces || s->called;
    end_statement(s);
}

static void close_brace(splitter *s)
{
    end_statement(s);
    s->braces -= s->braces > 0;
}

static bool ends_statement(const splitter *s, gt_token token)
{
    bool is_head = gt_token_is(s->first, "if") || gt_token_is(s->first, "for") ||
                   gt_token_is(s->first, "while") || gt_token_is(s->first, "switch");
    return !token.in_directive && !s->parentheses &&
           (gt_token_is(token, is_head ? ")" : ";") || gt_token_is(token, "else") ||
            gt_token_is(token, "do"));
}

static void add_token(splitter *s, gt_token token, const gt_tokens *tokens)
{
    if (!s->open.start) {
        s->open = (gt_statement){.start = tokens->last, .first_line = s->line};
        s->first = token;
    } else if (gt_token_is(token, "(") && !s->parentheses) {
        s->called =
            gt_hash(s->called, gt_arena_strndup(s->arena, s->previous.text, s->previous.length));
    }
    s->open.end = tokens->next;
    s->open.last_line = s->line;
    s->parentheses += gt_token_is(token, "(") - (s->parentheses && gt_token_is(token, ")"));
    if (ends_statement(s, token))
        end_statement(s);
}

gt_statements gt_statements_split(gt_arena *arena, const char *text)
{
    splitter s = {arena, .line = 1};
    const char *counted = text;
    gt_tokens tokens = {.next = text};
    for (gt_token token; (token = gt_tokens_next(&tokens)).kind != GT_TOKEN_END;
         s.previous = token) {
        s.line += count_lines(counted, tokens.last);
        counted = tokens.last;
        if (tokens.after_hash || (s.previous.in_directive && !token.in_directive))
            end_statement(&s);
        if (!token.in_directive && gt_token_is(token, "{"))
            open_brace(&s);
        else if (!token.in_directive && gt_token_is(token, "}"))
            close_brace(&s);
        else
            add_token(&s, token, &tokens);
    }
    end_statement(&s);
    return s.all;
}
