/* Decides a case's result from the facts recorded about it. No other code does.
 *
 * Facts are only added, and a later fact never removes a failure from the same attempt. There are
 * two exceptions, and both show in the result: a retry that passes gives a pass marked flaky, and
 * an xfail rule in the target's `cases` turns a failure into a skip that names the rule. */
#pragma once

#include "protocol/ways.h"
#include "results/causes.h"

typedef enum { GT_PASSED, GT_FAILED, GT_ERROR, GT_SKIPPED, GT_STATUSES } gt_status;

/* What tells a checker's finding from others once its line has moved. Any member may be NULL. */
typedef struct {
    const char *kernel;
    const char *code;                    /* the statements on its line, without comments */
    const char *other_file, *other_code; /* its second place, as of a race */
    int other_line;
    bool stops_device;                   /* no kernel ran after it */
    const char *context, *other_context; /* tell the code from other code that reads the same */
    gt_ways ways;
} gt_site;

/* Why something failed or did not run. Any member may be NULL or 0; without `id` there is no
 * cause, though there may be a message. */
typedef struct {
    const char *id;
    const char *message; /* its first line can stand alone */
    const char *hint;    /* what to try */
    const char *file;
    int line;
} gt_cause;

typedef struct {
    gt_cause cause;
    bool is_error;       /* otherwise a warning */
    const gt_site *site; /* NULL unless it is from a kernel check */
} gt_finding;
typedef GT_LIST(gt_finding) gt_findings;

typedef enum {
    /* About the current attempt: */
    GT_FACT_PASS,        /* it ran to its end. The cause has no id, but may have a place */
    GT_FACT_SKIP,        /* it did not run to its end, or its pass could not be verified */
    GT_FACT_FAILURE,     /* it failed an assertion, crashed or timed out */
    GT_FACT_EXIT_STATUS, /* a bare exit status; shown only if it is the cause */
    GT_FACT_ERROR,       /* it could not be built, set up or started */
    GT_FACT_FINDING,     /* a checker saw a defect */
    GT_FACT_WARNING,
    GT_FACT_ACCEPTED, /* a finding that the project has accepted (results/accepted.h) */
    GT_FACT_ACCEPTED_WARNING,
    GT_FACT_RETRY, /* a new attempt starts; the message is like "on a retry" */

    /* About the whole case, in any position: */
    GT_FACT_DIAGNOSIS,       /* its output shows this cause. The first is the root cause */
    GT_FACT_SETUP_DIAGNOSIS, /* likewise, and the machine is at fault */
    GT_FACT_XFAIL,           /* a rule expects it to fail. The cause has its reason and place */
    GT_FACT_XFAIL_CAUSE,     /* that rule excuses only the causes given in these */
    GT_FACT_SKIP_RULE,       /* a rule skips it, even if its program runs it anyway */
    GT_FACT_UNSTEADY,        /* it failed in only some rounds of --repeat, as the message says */
    GT_FACT_KINDS,
} gt_fact_kind;

typedef struct {
    gt_fact_kind kind;
    unsigned step; /* of a finding on sim: its launch, or the gap after one, counted from 1 */
    gt_cause cause;
    const gt_site *site; /* as in gt_finding */
} gt_fact;
typedef GT_LIST(gt_fact) gt_facts;

typedef struct {
    gt_status status;
    gt_cause cause;
    gt_findings findings; /* all that checkers found, and the failures that are not the cause */
    bool flaky;
    gt_findings accepted;
} gt_outcome;

/* With no fact that says how it ended, a case is skipped as not-run. */
gt_outcome gt_outcome_of(gt_arena *arena, gt_facts facts);

/* Whether one of the findings says all that the fact does. */
bool gt_findings_have(gt_findings findings, const gt_fact *fact);

void gt_facts_add(gt_arena *arena, gt_facts *facts, gt_fact_kind kind, gt_cause cause);
void gt_facts_add_all(gt_arena *arena, gt_facts *facts, gt_facts more);
/* The first fact of that kind, or NULL. */
const gt_fact *gt_facts_find(gt_facts facts, gt_fact_kind kind);
/* Whether any is a failure, an exit status, an error or a finding. */
bool gt_facts_have_failure(gt_facts facts);
/* The kind of fact for a status that a framework reports. */
gt_fact_kind gt_fact_kind_of(gt_status status);
