/* The entries of gputest-accepted.yaml (docs/guides/accept.md), as a run and its reports have them.
 */
#pragma once

#include "results/results.h"

#define GT_ACCEPTED_FILE "gputest-accepted.yaml"

/* An entry names at most this many cases, so one that has as many may have left some out. */
enum { GT_MOST_ACCEPTED_CASES = 5 };

/* Why the finding cannot be accepted, as the end of a sentence; NULL if it can. */
const char *gt_finding_why_unacceptable(const gt_finding *finding);
/* Whether `echo` is a kernel suite's report of a write in its guard zones, and `write` a checker's
 * finding that accounts for one. Accepting the second excuses the first. */
bool gt_finding_echoes(const gt_finding *echo, const gt_finding *write);
/* "sim" or "cuda", for the id of a column. */
const char *gt_acceptance_device(const char *column);
/* Equal for findings of one check and kernel at the same code, in one version of the sources. */
const char *gt_finding_place(gt_arena *arena, const gt_finding *finding);
/* Whether the entry would excuse the finding, if that were at its place. */
bool gt_acceptance_covers(const gt_acceptance *entry, const gt_finding *finding);
/* Equal for the same entry as read from the file and from a report. */
const char *gt_acceptance_id(gt_arena *arena, const gt_acceptance *entry);

/* By index, and then NULL. */
extern const char *const gt_way_names[GT_WAY_COUNT + 1];
/* Without those that another implies. */
gt_strings gt_ways_names(gt_arena *arena, gt_ways ways);

/* Sets `is_gone` for the entries that were not seen, although the run could have seen them. */
void gt_acceptances_review(const gt_results *results);
