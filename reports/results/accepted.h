/* Matches findings with the entries of gputest-accepted.yaml (docs/guides/accept.md). A finding is
 * known by its check, its kernel, and the file and the code of its places, but not by its line. */
#pragma once

#include "results/results.h"

#define GT_ACCEPTED_FILE "gputest-accepted.yaml"

/* An entry names at most this many cases, so one that has as many may have left some out. */
enum { GT_MOST_ACCEPTED_CASES = 5 };

/* Which entry has been given to which place. Set `arena`, and leave the rest zero. */
typedef struct {
    gt_arena *arena;
    gt_map by_key;
} gt_ledger;

void gt_ledger_add(gt_ledger *ledger, gt_acceptance *entry);
/* The entry for the finding, which is marked as seen, or NULL if the finding is new. An entry
 * serves one place, so a second line with the same code needs another. */
gt_acceptance *gt_ledger_claim(gt_ledger *ledger, const gt_finding *finding, const char *device);
/* A line at which a finding like this one has been accepted, or 0. */
int gt_ledger_twin_line(gt_ledger *ledger, const gt_finding *finding, const char *device);

/* Why the finding cannot be accepted, as the end of a sentence; NULL if it can. */
const char *gt_finding_why_unacceptable(const gt_finding *finding);
/* "sim" or "cuda", for the id of a column. */
const char *gt_acceptance_device(const char *column);
/* Equal for the same entry as read from the file and from a report. */
const char *gt_acceptance_id(gt_arena *arena, const gt_acceptance *entry);

/* Sets `is_gone` for the entries that were not seen, although the run could have seen them. */
void gt_acceptances_review(const gt_results *results);
