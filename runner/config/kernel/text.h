/* The C text in a kernel suite, seen only as names, literals and brackets. What it means is left
 * to the compiler. */
#pragma once

#include "config/model.h"

/* Puts `word` on one line, without comments or a trailing ';'. Fails if it could escape the
 * brackets that the generated code puts around it. It may contain ';' only if `statements` is
 * set. */
bool gt_code_clean(gt_arena *arena, gt_word *word, bool statements, gt_error *err);

/* The rest take clean text. */

/* The pieces between each `separator` that is outside all brackets and template arguments. */
gt_strings gt_code_split(gt_arena *arena, const char *text, char separator);
/* What the brackets hold if all of `text` is "NAME(...)" or "NAME{...}", else NULL. `name` may be
 * empty. */
const char *gt_code_inside(gt_arena *arena, const char *text, const char *name);

/* A name that is not a member of something else. */
typedef struct {
    const char *name;
    bool has_dollar;  /* written $NAME or ${NAME} */
    bool is_glued;    /* and joined to other text, as in ${T}4 */
    bool in_template; /* among template arguments */
} gt_mention;

/* Returns the text to put in its place, or NULL to leave it. */
typedef const char *gt_mention_handler(void *context, gt_mention mention);

/* "a.b.c" is offered as that, then as "a.b" and as "a", until the handler replaces one. */
const char *gt_code_rewrite(gt_arena *arena, const char *text, gt_mention_handler *handler,
                            void *context);
