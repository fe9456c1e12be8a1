/* Diagnoses failed cases from their messages and output. */
#pragma once

#include "diagnose/explain.h"
#include "results/results.h"

/* Whether any case failed with only a symptom, such as an exit status. */
bool gt_diagnose_is_needed(const gt_results *results);
/* `absence` is why the machine has no GPU, if that is known. Paths inside `root` are made relative
 * to it. */
void gt_diagnose_cases(gt_arena *arena, const gt_rules *rules, const gt_results *results,
                       gt_cause absence, const char *root);

/* The root cause of a probe's `log`, with its evidence as the message. It has no id if none is
 * shown, or the rules cannot be read. */
gt_cause gt_diagnose_with_installed_rules(gt_arena *arena, const char *log);
