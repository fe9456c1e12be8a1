/* Comparing, matching and quoting strings. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

/* Either may be NULL, which equals only NULL. */
bool gt_text_equal(const char *a, const char *b);
bool gt_text_equal_nocase(const char *a, const char *b);
/* `list` ends with NULL. */
bool gt_text_is_one_of(const char *text, const char *const *list);
bool gt_text_is_one_of_nocase(const char *text, const char *const *list);
bool gt_text_starts_with(const char *text, const char *prefix);
bool gt_text_ends_with(const char *text, const char *suffix);
/* Letters, digits and '_', not starting with a digit. */
bool gt_text_is_identifier(const char *text);

/* Whether all of `text` matches `pattern`, in which only '*' is special: it stands for any text. */
bool gt_text_matches(const char *pattern, const char *text);
/* Whether `pattern` matches some text that starts with `prefix`. */
bool gt_text_may_match(const char *pattern, const char *prefix);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *gt_text_nearest(const char *word, gt_strings candidates);

/* "s" unless `count` is 1. */
const char *gt_text_plural(size_t count);
/* `text` without the white space at its ends. */
char *gt_text_trim(gt_arena *arena, const char *text);
char *gt_text_replace(gt_arena *arena, const char *text, const char *from, const char *to);

/* Adds `word` so that a POSIX shell reads it back as one word. */
void gt_text_quote_shell(gt_buffer *out, const char *word);
/* Adds `text` as a C string literal. */
void gt_text_quote_c(gt_buffer *out, const char *text);

/* Gives a variable's value, or NULL if it has none. */
typedef const char *gt_variable_lookup(const void *context, const char *name);
/* Replaces $NAME and ${NAME}. A variable without a value, and any other '$', stays as written. */
const char *gt_text_expand(gt_arena *arena, const char *text, gt_variable_lookup *lookup,
                           const void *context);
