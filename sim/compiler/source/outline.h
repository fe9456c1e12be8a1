/* The declarations of a file, found from brackets and a few keywords. It knows no types, so it
 * guesses where C++ is ambiguous; a wrong guess reaches no further than that declaration. */
#pragma once

#include "base/list.h"
#include "tokens.h"

enum {
    GT_HOST = 1,
    GT_DEVICE = 2,
    GT_GLOBAL = 4,
    GT_SHARED = 8,
    GT_CONSTANT = 16,
    GT_MANAGED = 32
};

/* The flag of a keyword such as __device__, or 0. */
unsigned gt_space_of(const gt_pp_token *token);

typedef enum {
    GT_DECLARES_NAMESPACE, /* or a block of extern "C" */
    GT_DECLARES_CLASS,     /* and perhaps variables of it */
    GT_DECLARES_FUNCTION,
    GT_DECLARES_OTHER,
} gt_declaration_kind;

typedef GT_LIST(struct gt_declaration *) gt_declarations;

typedef struct gt_declaration {
    gt_declaration_kind kind;
    gt_pp_token *first, *last;
    gt_pp_token *template_parameters; /* their '<' */
    gt_pp_token *specifiers;          /* the first token after those */
    gt_pp_token *name;                /* of a namespace, class or function, if it has one */
    gt_pp_token *parameters;          /* a function's '(' */
    gt_pp_token *body;                /* its '{', if it is a definition */
    unsigned spaces;
    gt_declarations members;
    const struct gt_declaration *parent;
} gt_declaration;

gt_declarations gt_outline(const gt_pp_tokens *tokens);

/* Whether `word` stands before the body, outside brackets. */
bool gt_declaration_says(const gt_declaration *declaration, const char *word);

/* The body of the function or lambda that a space keyword within a function marks, or NULL. */
gt_pp_token *gt_marked_body(gt_pp_token *keyword);

typedef GT_LIST(gt_pp_token *) gt_pp_token_list;

/* The names that a declaration of variables or types, from `first` up to `end`, introduces. */
gt_pp_token_list gt_declared_names(gt_arena *arena, gt_pp_token *first, const gt_pp_token *end);
/* The first tokens of the items of a list with commas, from `first` up to `end`, and then the
 * token after `end`; so item i ends before entry i + 1, less one. */
gt_pp_token_list gt_list_items(gt_arena *arena, gt_pp_token *first, gt_pp_token *end);
