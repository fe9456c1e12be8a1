#include "init/arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 8, LONGEST_STATEMENT = 4000 };

typedef enum { NO, UNKNOWN, YES } truth;

static bool is_same(gt_token a, gt_token b)
{
    return a.kind == b.kind && a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* The value of the count, which is 1, or of a number; -1 for anything else. */
static long value_of(gt_token token, gt_token count)
{
    if (is_same(token, count))
        return 1;
    bool is_number = token.kind == GT_TOKEN_WORD && isdigit((unsigned char)*token.text);
    return is_number ? strtol(token.text, NULL, 10) : -1;
}

static truth compare(gt_token_range span, gt_token count)
{
    ptrdiff_t length = span.end - span.first;
    if (length < 3 || length > 4 || (length == 4 && !gt_token_is(span.first[2], "=")))
        return UNKNOWN;
    long left = value_of(span.first[0], count), right = value_of(span.end[-1], count);
    char sign = *span.first[1].text;
    if (left < 0 || right < 0 || !strchr(length == 4 ? "<>=!" : "<>", sign))
        return UNKNOWN;
    bool holds = sign == '!' ? left != right
                             : (length == 4 && left == right) || (sign == '<' && left < right) ||
                                   (sign == '>' && left > right);
    return holds ? YES : NO;
}

/* The first `sign` that is doubled and outside brackets, or the end. */
static const gt_token *find_doubled(gt_token_range span, const char *sign)
{
    for (const gt_token *at = span.first; at + 1 < span.end; at++) {
        if (gt_token_is(*at, "("))
            at = gt_token_range_closer(at, span.end - 1);
        else if (gt_token_is(at[0], sign) && gt_token_is(at[1], sign))
            return at;
    }
    return span.end;
}

/* A condition's value when there are no arguments. */
static truth evaluate(gt_token_range span, gt_token count, int depth)
{
    if (span.first == span.end || depth > MAX_DEPTH)
        return UNKNOWN;
    for (int is_and = 0; is_and < 2; is_and++) {
        const gt_token *at = find_doubled(span, is_and ? "&" : "|");
        if (at == span.end)
            continue;
        truth left = evaluate((gt_token_range){span.first, at}, count, depth + 1);
        truth right = evaluate((gt_token_range){at + 2, span.end}, count, depth + 1);
        return (left < right) == is_and ? left : right;
    }
    if (gt_token_is(*span.first, "!") && span.end - span.first > 1 &&
        gt_token_is(span.first[1], "("))
        return YES - evaluate((gt_token_range){span.first + 1, span.end}, count, depth + 1);
    if (gt_token_is(*span.first, "(") &&
        gt_token_range_closer(span.first, span.end) == span.end - 1)
        return evaluate((gt_token_range){span.first + 1, span.end - 1}, count, depth + 1);
    return compare(span, count);
}

/* The block or the plain statement that starts at `first`, with its last token. */
static gt_token_range statement_at(const gt_token *first, const gt_token *end)
{
    end = end - first > LONGEST_STATEMENT ? first + LONGEST_STATEMENT : end;
    const gt_token *last = first;
    if (first < end && gt_token_is(*first, "{"))
        last = gt_token_range_closer(first, end);
    else
        while (last < end && !gt_token_is(*last, ";"))
            last++;
    return (gt_token_range){first, last + (last < end)};
}

/* Whether it ends the program, whatever else holds. A program may also do its work there, on a
 * default input, and return what came of it. */
static bool gives_up(gt_token_range statement)
{
    bool explains = false, leaves = false;
    for (const gt_token *at = statement.first; at < statement.end; at++) {
        if (gt_token_is(*at, "if") || gt_token_is(*at, "for") || gt_token_is(*at, "while"))
            return false;
        explains |= at->kind == GT_TOKEN_STRING;
        if (gt_token_is(*at, "usage") || gt_token_is(*at, "print_usage") ||
            gt_token_is(*at, "throw") || gt_token_is(*at, "abort"))
            return true;
        const gt_token *status = gt_token_is(*at, "exit") ? at + 2 : at + 1;
        if ((gt_token_is(*at, "exit") || gt_token_is(*at, "return")) && status < statement.end)
            leaves |= gt_token_is(*status, "EXIT_FAILURE") || gt_token_is(*status, "-") ||
                      (isdigit((unsigned char)*status->text) && *status->text != '0') ||
                      (explains && (*status->text == '0' || gt_token_is(*status, "EXIT_SUCCESS")));
    }
    return leaves;
}

/* `at` is an `if` or an `assert`. */
static bool refuses(const gt_token *at, const gt_token *end, gt_token count,
                    gt_token_range *refusal)
{
    end = end - at > LONGEST_STATEMENT ? at + LONGEST_STATEMENT : end;
    const gt_token *close = gt_token_range_closer(at + 1, end);
    truth holds = close < end ? evaluate((gt_token_range){at + 2, close}, count, 0) : UNKNOWN;
    if (holds == UNKNOWN || gt_token_is(*at, "assert"))
        return holds == NO;
    gt_token_range taken = statement_at(close + 1, end);
    if (holds == NO && (taken.end == end || !gt_token_is(*taken.end, "else")))
        return false;
    if (holds == NO)
        taken = statement_at(taken.end + 1, end);
    if (!gives_up(taken))
        return false;
    *refusal = taken;
    return true;
}

bool gt_main_needs_arguments(gt_token_range parameters, gt_token_range body,
                             gt_token_range *refusal)
{
    const gt_token *comma = parameters.first, *vector = parameters.end;
    while (comma < parameters.end && !gt_token_is(*comma, ","))
        comma++;
    if (comma == parameters.first || comma == parameters.end)
        return false;
    while (--vector > comma && vector->kind != GT_TOKEN_WORD)
        continue;
    bool counts = false, reads = false;
    int depth = 0;
    for (const gt_token *at = body.first; at + 2 < body.end; at++) {
        depth += gt_token_is(*at, "{") - gt_token_is(*at, "}");
        counts |= is_same(*at, comma[-1]);
        reads |= is_same(*at, *vector) && gt_token_is(at[1], "[") && value_of(at[2], comma[-1]) > 0;
        if (depth == 0 && (gt_token_is(*at, "if") || gt_token_is(*at, "assert")) &&
            gt_token_is(at[1], "(") && refuses(at, body.end, comma[-1], refusal))
            return true;
    }
    return reads && !counts;
}
