/* What gt_rules holds. Private to diagnose/. */
#pragma once

#include "diagnose/phrases.h"
#include "diagnose/rules.h"

/* What a phrase shows, the strongest first. */
typedef enum {
    GT_STRENGTH_ERROR,   /* its cause made something fail */
    GT_STRENGTH_GUESS,   /* something failed, and this is the most likely cause */
    GT_STRENGTH_WARNING, /* its cause is present, but may have done no harm */
    GT_STRENGTH_CLUE,    /* the same, and never reported by itself */
    GT_STRENGTH_VAGUE,   /* something failed, but any other cause in the log is a better answer */
    GT_STRENGTHS,
    /* These have no cause, and only classify the lines that they match: */
    GT_STRENGTH_TOLERATED = GT_STRENGTHS, /* they are only warnings */
    GT_STRENGTH_SYMPTOM,                  /* they are a failure due to a missing GPU */
    GT_STRENGTH_HARMLESS,                 /* they show nothing */
} gt_strength;

typedef struct {
    const char *text;
    uint32_t file; /* the index of the file that gives it */
} gt_remedy;

typedef struct gt_rule {
    const char *id, *meaning;
    gt_remedy remedy;
    gt_location at;
    gt_strings explains; /* the causes that may be consequences of this one */
    bool is_setup;
    uint32_t index;
    uint32_t file; /* the index of the file that defines it */
} gt_rule;

typedef struct {
    const gt_rule *rule;
    gt_strength strength;
    gt_remedy remedy; /* of a variant of the cause; otherwise it has no text */
} gt_indicator;

struct gt_rules {
    gt_arena *arena;
    GT_LIST(gt_rule *) list;
    gt_phrases *phrases; /* each means a gt_indicator */
    gt_shapes *shapes;
};
