/* Expands the macros that lead to `__global__`, and no others. Private to changes/. */
#pragma once

#include "base/list.h"
#include "base/map.h"
#include "base/tokens.h"

typedef struct gt_macro gt_macro;

typedef struct {
    gt_token token;
    uint32_t first, last;  /* its line, or those of the use of the macro that it comes from */
    const gt_macro *macro; /* whose body holds it, or NULL */
} gt_expanded_token;
typedef GT_LIST(gt_expanded_token) gt_expansion;

struct gt_macro {
    const char *name, *path;
    uint32_t first, last; /* the lines of its definition */
    bool takes_arguments;
    gt_strings parameters;
    gt_expansion body;
};

typedef struct {
    const char *path, *text;
} gt_source_text;
typedef GT_LIST(gt_source_text) gt_source_texts;

/* Zeroed but for its arena, it is empty. */
typedef struct gt_macros {
    gt_arena *arena;
    const struct gt_macros *outer; /* those that it does not define itself; may be NULL */
    GT_LIST(const gt_macro *) all;
    gt_map by_name;
} gt_macros;

/* Adds those that the files define, whatever `#if` is around them. The texts must outlast it. */
void gt_macros_read(gt_macros *macros, gt_source_texts files);
/* The tokens of `text` outside its directives. */
gt_expansion gt_macros_expand(const gt_macros *macros, const char *text);
