/* Names the root cause of a build or test log of any size, in one pass and constant memory. */
#pragma once

#include "diagnose/rules.h"

/* All strings belong to the arena that was given. */
typedef struct {
    const char *id, *meaning, *remedy; /* `meaning` may be NULL */
    const char *evidence;              /* the line that shows it */
    int64_t line, count;
    bool is_setup;     /* it keeps code from being built or loaded */
    bool is_guess;     /* the message has other, less common causes */
    bool is_vague;     /* it is little more than the error's own words */
    bool is_unproven;  /* it is present, but the log does not show that it did harm */
    gt_strings echoes; /* other causes that are consequences of this one */
} gt_explanation;
typedef GT_LIST(gt_explanation) gt_explanations;

typedef struct gt_explainer gt_explainer;

gt_explainer *gt_explainer_open(const gt_rules *rules);
/* The log may be cut into pieces anywhere. */
void gt_explainer_add(gt_explainer *explainer, const char *bytes, size_t length);
/* Adds all that can be read from `file`. Returns false, with errno set, on a read error. */
bool gt_explainer_read(gt_explainer *explainer, FILE *file);
/* Ends the log, and is ready for another. The root cause comes first; there is none if GPUs are not
 * at fault. */
gt_explanations gt_explainer_finish(gt_explainer *explainer, gt_arena *arena);
/* The same, and frees the explainer. */
gt_explanations gt_explainer_close(gt_explainer *explainer, gt_arena *arena);

gt_explanations gt_explain_text(gt_arena *arena, const gt_rules *rules, const char *log);
