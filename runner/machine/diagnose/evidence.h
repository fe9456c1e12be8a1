/* The evidence in a log for each cause, and how it is weighed. Private to diagnose/. */
#pragma once

#include "diagnose/explain.h"
#include "diagnose/rulebook.h"
#include "diagnose/severity.h"

enum { GT_LONGEST_QUOTE = 240, GT_MAX_REMEDIES = 4 };

/* The matches for one cause at one strength. */
typedef struct {
    int64_t count, first_line, last_line;
    char quote[GT_LONGEST_QUOTE + sizeof "......"];
    const char *remedies[GT_MAX_REMEDIES]; /* of the first variants that matched; then NULL */
} gt_matches;

typedef struct {
    gt_matches by_strength[GT_STRENGTHS];
} gt_evidence;

/* Keeps the remedy of the indicator's variant, unless a later file has replaced the cause's. */
void gt_matches_add_remedy(gt_matches *seen, const gt_indicator *indicator);

/* `evidence` has an entry for each rule. */
gt_explanations gt_evidence_weigh(gt_arena *arena, const gt_rules *rules,
                                  const gt_evidence *evidence, gt_log_ending outcome);
