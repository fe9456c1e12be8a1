#include "lexer.h"

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_QUOTE = 60 };

void gt_ptx_fail_at(gt_ptx_parser *p, gt_ptx_position at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(p->error->message, sizeof p->error->message, format, args);
    va_end(args);
    p->error->at = at;
    longjmp(p->failure, 1);
}

void gt_ptx_fail_expecting(gt_ptx_parser *p, const char *what)
{
    gt_ptx_token found = p->token;
    if (found.kind == GT_PTX_END_TOKEN)
        gt_ptx_fail_at(p, found.at, "expected %s, found the end of the text", what);
    gt_ptx_fail_at(p, found.at, "expected %s, found '%.*s'", what,
                   found.length < LONGEST_QUOTE ? (int)found.length : LONGEST_QUOTE, found.text);
}

void gt_ptx_nest(gt_ptx_parser *p)
{
    if (++p->depth > GT_PTX_MAX_NESTING)
        gt_ptx_fail_at(p, p->token.at, "nested more than %d deep", GT_PTX_MAX_NESTING);
}

void gt_ptx_unnest(gt_ptx_parser *p)
{
    p->depth--;
}

static gt_ptx_position position(const gt_ptx_parser *p)
{
    return (gt_ptx_position){p->line, (uint32_t)(p->next - p->line_start) + 1};
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_in_name(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || is_digit(c) || c == '_' || c == '$';
}

static void pass_character(gt_ptx_parser *p)
{
    if (*p->next++ == '\n') {
        p->line++;
        p->line_start = p->next;
    }
}

static bool pass_comment(gt_ptx_parser *p)
{
    if (p->next[0] != '/' || (p->next[1] != '/' && p->next[1] != '*'))
        return false;
    if (p->next[1] == '/') {
        p->next += strcspn(p->next, "\n");
        return true;
    }
    gt_ptx_position start = position(p);
    for (p->next += 2; p->next[0] != '*' || p->next[1] != '/'; pass_character(p)) {
        if (!*p->next)
            gt_ptx_fail_at(p, start, "this comment is never closed");
    }
    p->next += 2;
    return true;
}

static void pass_space(gt_ptx_parser *p)
{
    do {
        while (*p->next == ' ' || (*p->next >= '\t' && *p->next <= '\r'))
            pass_character(p);
    } while (pass_comment(p));
}

static void pass_string(gt_ptx_parser *p)
{
    gt_ptx_position start = position(p);
    for (p->next++; *p->next != '"'; p->next++) {
        p->next += *p->next == '\\';
        if (!*p->next || *p->next == '\n')
            gt_ptx_fail_at(p, start, "this string is never closed");
    }
    p->next++;
}

static void pass_name(gt_ptx_parser *p)
{
    for (p->next++; is_in_name(*p->next);)
        p->next++;
}

static void pass_number(gt_ptx_parser *p)
{
    bool is_decimal = p->next[0] != '0' || !p->next[1] || !strchr("xXfFdDbB", p->next[1]);
    for (p->next++;; p->next++) {
        bool is_exponent_sign = (*p->next == '-' || *p->next == '+') && (p->next[-1] | 0x20) == 'e';
        if (!is_in_name(*p->next) && !(is_decimal && (*p->next == '.' || is_exponent_sign)))
            return;
    }
}

static gt_ptx_token_kind pass_token(gt_ptx_parser *p)
{
    char first = *p->next;
    if (!first)
        return GT_PTX_END_TOKEN;
    if (is_digit(first)) {
        pass_number(p);
        return GT_PTX_NUMBER_TOKEN;
    }
    if (is_in_name(first) || (first == '%' && is_in_name(p->next[1]))) {
        pass_name(p);
        return GT_PTX_NAME_TOKEN;
    }
    if (first == '.' && is_in_name(p->next[1])) {
        for (pass_name(p); p->next[0] == ':' && p->next[1] == ':'; pass_name(p))
            p->next++;
        return GT_PTX_DOTTED_TOKEN;
    }
    if (first == '"') {
        pass_string(p);
        return GT_PTX_STRING_TOKEN;
    }
    if (!strchr("{}[]()<>,;:=+-*/%!~|&^@", first))
        gt_ptx_fail_at(p, position(p), "unexpected character 0x%02x", (unsigned char)first);
    p->next += (first == '<' || first == '>') && p->next[1] == first ? 2 : 1;
    return GT_PTX_SIGN_TOKEN;
}

gt_ptx_token gt_ptx_advance(gt_ptx_parser *p)
{
    gt_ptx_token passed = p->token;
    pass_space(p);
    p->token.text = p->next;
    p->token.at = position(p);
    p->token.kind = pass_token(p);
    p->token.length = (size_t)(p->next - p->token.text);
    return passed;
}

void gt_ptx_lex_from(gt_ptx_parser *p, const char *text, gt_ptx_position at)
{
    p->next = text;
    p->line = at.line;
    p->line_start = text - (at.column - 1);
    gt_ptx_advance(p);
}

bool gt_ptx_sees(const gt_ptx_parser *p, const char *text)
{
    return *p->token.text == *text && strncmp(p->token.text, text, p->token.length) == 0 &&
           !text[p->token.length];
}

bool gt_ptx_accept(gt_ptx_parser *p, const char *text)
{
    bool is_there = gt_ptx_sees(p, text);
    if (is_there)
        gt_ptx_advance(p);
    return is_there;
}

void gt_ptx_expect(gt_ptx_parser *p, const char *text)
{
    if (!gt_ptx_accept(p, text))
        gt_ptx_fail_expecting(p, gt_ptx_pool_format(p->pool, "'%s'", text));
}

static gt_ptx_token expect_kind(gt_ptx_parser *p, gt_ptx_token_kind kind, const char *what)
{
    if (p->token.kind != kind)
        gt_ptx_fail_expecting(p, what);
    return gt_ptx_advance(p);
}

const char *gt_ptx_expect_name(gt_ptx_parser *p)
{
    gt_ptx_token name = expect_kind(p, GT_PTX_NAME_TOKEN, "a name");
    return gt_ptx_pool_text(p->pool, name.text, name.length);
}

/* `*at` is just after the backslash. LLVM writes the bytes of other alphabets in octal. */
static char unescape(const char **at)
{
    unsigned code = 0, digits = 0;
    for (; digits < 3 && **at >= '0' && **at <= '7'; digits++)
        code = code * 8 + (unsigned)(*(*at)++ - '0');
    if (digits)
        return (char)code;
    char letter = *(*at)++;
    return letter == 'n' ? '\n' : letter == 't' ? '\t' : letter;
}

const char *gt_ptx_expect_string(gt_ptx_parser *p)
{
    gt_ptx_token string = expect_kind(p, GT_PTX_STRING_TOKEN, "a string");
    char *text = gt_ptx_pool_take(p->pool, string.length), *end = text;
    for (const char *at = string.text + 1; *at != '"';) {
        char next = *at++;
        *end++ = next == '\\' ? unescape(&at) : next;
    }
    return text;
}

static gt_ptx_term read_decimal_float(const char *text, char **end)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    double value = strtod_l(text, end, plain);
    freelocale(plain);
    gt_ptx_term term = {.kind = GT_PTX_DOUBLE};
    memcpy(&term.value, &value, sizeof value);
    return term;
}

gt_ptx_term gt_ptx_expect_number(gt_ptx_parser *p)
{
    gt_ptx_token token = expect_kind(p, GT_PTX_NUMBER_TOKEN, "a number");
    int base = token.text[0] == '0' && token.length > 2 ? token.text[1] | 0x20 : 0;
    gt_ptx_term term = {.kind = GT_PTX_INTEGER};
    char *end;
    errno = 0;
    if ((base == 'f' && token.length == 10) || (base == 'd' && token.length == 18)) {
        term.kind = base == 'f' ? GT_PTX_SINGLE : GT_PTX_DOUBLE;
        term.value = strtoull(token.text + 2, &end, 16);
    } else if (base != 'x' && strcspn(token.text, ".eE") < token.length) {
        term = read_decimal_float(token.text, &end);
    } else {
        term.value =
            base == 'b' ? strtoull(token.text + 2, &end, 2) : strtoull(token.text, &end, 0);
        end += *end == 'U';
    }
    if (end != token.text + token.length || (errno && term.kind == GT_PTX_INTEGER))
        gt_ptx_fail_at(p, token.at, "'%.*s' is not a number of at most 64 bits",
                       token.length < LONGEST_QUOTE ? (int)token.length : LONGEST_QUOTE,
                       token.text);
    return term;
}

uint64_t gt_ptx_expect_count(gt_ptx_parser *p, uint64_t most, const char *what)
{
    gt_ptx_position at = p->token.at;
    gt_ptx_term number = gt_ptx_expect_number(p);
    if (number.kind != GT_PTX_INTEGER || number.value > most)
        gt_ptx_fail_at(p, at, "%s must be a whole number of at most %llu", what,
                       (unsigned long long)most);
    return number.value;
}

void gt_ptx_skip_braces(gt_ptx_parser *p)
{
    if (!gt_ptx_sees(p, "{"))
        gt_ptx_fail_expecting(p, "'{'");
    for (size_t open = 1; open;) {
        p->next += strcspn(p->next, "{}\"/\n");
        if (!*p->next)
            gt_ptx_fail_at(p, p->token.at, "this '{' is never closed");
        open += (size_t)(*p->next == '{') - (*p->next == '}');
        if (*p->next == '"')
            pass_string(p);
        else if (!pass_comment(p))
            pass_character(p);
    }
    gt_ptx_advance(p);
}
