#include "base/text.h"

#include <ctype.h>
#include <string.h>

bool gt_text_equal(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

bool gt_text_equal_nocase(const char *a, const char *b)
{
    while (*a && same_letter(*a, *b))
        a++, b++;
    return !*a && !*b;
}

bool gt_text_is_one_of(const char *text, const char *const *list)
{
    while (*list && !gt_text_equal(text, *list))
        list++;
    return *list != NULL;
}

bool gt_text_is_one_of_nocase(const char *text, const char *const *list)
{
    while (*list && !gt_text_equal_nocase(text, *list))
        list++;
    return *list != NULL;
}

bool gt_text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool gt_text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

static size_t identifier_length(const char *text)
{
    size_t length = 0;
    if (!isdigit((unsigned char)*text)) {
        while (isalnum((unsigned char)text[length]) || text[length] == '_')
            length++;
    }
    return length;
}

bool gt_text_is_identifier(const char *text)
{
    return *text && !text[identifier_length(text)];
}

bool gt_text_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL, *resume = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = text;
        } else if (*pattern == *text) {
            pattern++, text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++resume;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool gt_text_may_match(const char *pattern, const char *prefix)
{
    while (*prefix && *pattern == *prefix && *pattern != '*')
        pattern++, prefix++;
    return !*prefix || *pattern == '*';
}

enum { LONGEST_WORD = 63 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Edits from `a` to `b`, where swapping two neighbours is one edit and case is free. */
static size_t distance(const char *a, const char *b)
{
    size_t rows = strlen(a), columns = strlen(b);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                  cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

const char *gt_text_nearest(const char *word, gt_strings candidates)
{
    const char *nearest = NULL;
    size_t best = strlen(word) / 3 + 2;
    GT_EACH(const char *, candidate, candidates) {
        size_t edits = distance(word, *candidate);
        if (edits < best && edits < strlen(*candidate)) {
            best = edits;
            nearest = *candidate;
        }
    }
    return nearest;
}

const char *gt_text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

char *gt_text_trim(gt_arena *arena, const char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return gt_arena_strndup(arena, text, length);
}

char *gt_text_replace(gt_arena *arena, const char *text, const char *from, const char *to)
{
    gt_buffer out = {0};
    for (const char *found; *from && (found = strstr(text, from)); text = found + strlen(from)) {
        gt_buffer_add(&out, text, (size_t)(found - text));
        gt_buffer_puts(&out, to);
    }
    gt_buffer_puts(&out, text);
    return gt_buffer_finish(&out, arena);
}

void gt_text_quote_shell(gt_buffer *out, const char *word)
{
    const char *c = word;
    while (*c && (isalnum((unsigned char)*c) || strchr("_-+=/.,:@%", *c)))
        c++;
    if (*word && !*c) {
        gt_buffer_puts(out, word);
        return;
    }
    gt_buffer_putc(out, '\'');
    for (c = word; *c; c++) {
        if (*c == '\'')
            gt_buffer_puts(out, "'\\''");
        else
            gt_buffer_putc(out, *c);
    }
    gt_buffer_putc(out, '\'');
}

void gt_text_quote_c(gt_buffer *out, const char *text)
{
    gt_buffer_putc(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            gt_buffer_printf(out, "\\%c", *text);
        else if ((unsigned char)*text < 0x20)
            gt_buffer_printf(out, "\\%03o", (unsigned)*text);
        else
            gt_buffer_putc(out, *text);
    }
    gt_buffer_putc(out, '"');
}

const char *gt_text_expand(gt_arena *arena, const char *text, gt_variable_lookup *lookup,
                           const void *context)
{
    if (!strchr(text, '$'))
        return text;
    gt_buffer out = {0};
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        bool braced = dollar[1] == '{';
        const char *name = dollar + 1 + braced, *value = NULL;
        size_t length = identifier_length(name);
        if (length && (!braced || name[length] == '}'))
            value = lookup(context, gt_arena_strndup(arena, name, length));

        const char *kept_until = value ? dollar : dollar + 1 + (dollar[1] == '$');
        gt_buffer_add(&out, text, (size_t)(kept_until - text));
        gt_buffer_puts(&out, value ? value : "");
        text = value ? name + length + braced : kept_until;
    }
    gt_buffer_puts(&out, text);
    return gt_buffer_finish(&out, arena);
}
