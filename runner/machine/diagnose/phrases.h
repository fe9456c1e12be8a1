/* Finds thousands of phrases in one pass over a window. docs/guides/explain.md defines how a phrase
 * is written. Private to diagnose/.
 *
 * Only letters and the places where words start are compared, so a phrase is found however its
 * line was wrapped, quoted or boxed. No regular expression library can do that, nor search for so
 * many patterns at this speed. */
#pragma once

#include "diagnose/window.h"

typedef struct gt_phrases gt_phrases;

gt_phrases *gt_phrases_open(gt_arena *arena);
/* `meaning` is passed back with each match. Fails if `text` is not a valid phrase. */
bool gt_phrases_add(gt_phrases *phrases, const char *text, const void *meaning, gt_location at,
                    gt_error *err);

/* Phrases, of any length, that count only in the place of the '%' of a form. */
typedef struct gt_terms gt_terms;
gt_terms *gt_terms_open(gt_phrases *phrases);
bool gt_terms_add(gt_terms *terms, const char *text, const void *meaning, gt_location at,
                  gt_error *err);
/* A match of the form has the meaning of its term; of several, of the one that was added last. */
bool gt_terms_add_form(gt_terms *terms, const char *text, gt_location at, gt_error *err);

/* Call once, after everything is added. */
void gt_phrases_seal(gt_phrases *phrases);

typedef struct {
    const void *meaning;
    uint32_t first, end; /* among the window's letters */
    bool has_context;    /* the phrase holds "**", so it may start lines before its message */
} gt_phrase_match;
typedef void gt_phrase_visitor(void *context, gt_phrase_match find);
/* Reports the matches that are anchored at the letters from `first` up to `end`. Each match has
 * exactly one anchor, so adjacent ranges never report it twice. */
void gt_phrases_find(const gt_phrases *phrases, const gt_window *window, uint32_t first,
                     uint32_t end, gt_phrase_visitor *visit, void *context);
