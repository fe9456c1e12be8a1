#include "adapters/process.h"

#include "base/text.h"

/* The framework may have reported a failure only because the simulator ended the process. */
static void add_stated_result(gt_arena *arena, gt_attempt *attempt, gt_cause outside_skip)
{
    if (attempt->exited_as_skip && !attempt->skip.id)
        attempt->skip = outside_skip;
    bool is_failure = gt_facts_have_failure(attempt->stated);
    if (attempt->exited_as_skip && attempt->skip.id)
        is_failure = false;
    else
        gt_facts_add_all(arena, &attempt->facts, attempt->stated);
    /* A framework that gets as far as the case's end says more there. */
    if (attempt->first_failure.id && !is_failure)
        gt_facts_add(arena, &attempt->facts, GT_FACT_FAILURE, attempt->first_failure);
}

static void conclude_attempt(gt_arena *arena, gt_attempt *attempt, const gt_process_report *report,
                             gt_cause outside_skip)
{
    add_stated_result(arena, attempt, outside_skip);
    if (!attempt->stated.count)
        GT_PUSH(arena, &attempt->facts, gt_ending_fact_of_open_case(arena, report, attempt));
    if (attempt->skip.id)
        gt_facts_add(arena, &attempt->facts, GT_FACT_SKIP, attempt->skip);
}

/* An earlier process of the same command began the case, and how that one ended is not known. */
static void end_abandoned(gt_arena *arena, gt_attempt *attempt)
{
    if (attempt->skip.id)
        gt_attempt_end(arena, attempt, GT_SKIPPED, NULL);
    else if (!attempt->expects_end)
        gt_attempt_state(
            arena, attempt, GT_FAILED,
            (gt_cause){GT_CAUSE_CRASH, .message = "its process ended during this case"});
}

static gt_facts take_warnings(gt_arena *arena, gt_facts *facts, const gt_ending *ending)
{
    gt_facts warnings = {0}, rest = {0};
    GT_EACH(const gt_fact, fact, *facts) {
        bool is_harmless = fact->kind == GT_FACT_WARNING || fact->kind == GT_FACT_ACCEPTED ||
                           fact->kind == GT_FACT_ACCEPTED_WARNING;
        gt_facts *list = is_harmless ? &warnings : &rest;
        GT_PUSH(arena, list, *fact);
    }
    *facts = rest;
    if (ending->leftovers)
        gt_facts_add(
            arena, &warnings, GT_FACT_WARNING,
            (gt_cause){GT_CAUSE_LEFTOVER_PROCESS,
                       .message = gt_format(arena, "left processes running, which were ended: %s",
                                            ending->leftovers)});
    return warnings;
}

/* What the cases of a process account for. */
typedef struct {
    bool any_failed;      /* so its output may well match a fail pattern */
    bool explains_status; /* its framework has a reason to exit with a failure status */
    const gt_attempt *open;
} case_summary;

static bool is_accounted_for(const gt_fact *fact, const gt_transcript *transcript,
                             case_summary cases)
{
    switch (fact->kind) {
    case GT_FACT_PASS:
        return true;
    case GT_FACT_SKIP: /* exit status 77, or the run was stopped */
        return transcript->attempts.count > 0 ||
               !gt_text_equal(fact->cause.id, GT_CAUSE_SKIPPED_BY_TEST);
    case GT_FACT_EXIT_STATUS:
        return cases.explains_status || transcript->error.id;
    default:
        return false;
    }
}

static void add_flaw(gt_arena *arena, gt_facts *facts, const char *outside_failure)
{
    GT_EACH(gt_fact, fact, *facts) {
        if (fact->kind == GT_FACT_FAILURE || fact->kind == GT_FACT_EXIT_STATUS) {
            fact->cause.message = gt_format(arena, "%s; %s", fact->cause.message, outside_failure);
            return;
        }
    }
    gt_facts_add(arena, facts, GT_FACT_FAILURE,
                 (gt_cause){GT_CAUSE_CRASH, .message = outside_failure});
}

static gt_facts own_result(gt_arena *arena, const gt_transcript *transcript,
                           const gt_process_report *report, case_summary cases)
{
    gt_facts facts = transcript->outside.facts;
    gt_process_report rest = *report;
    if (cases.any_failed)
        rest.faults = (gt_output_faults){0};
    if (transcript->error.id && !report->ending->stopped)
        gt_facts_add(arena, &facts, GT_FACT_ERROR, transcript->error);
    if (!cases.open) {
        gt_facts ending = gt_ending_facts(arena, &rest, transcript->outside.skip);
        GT_EACH(const gt_fact, fact, ending) {
            if (!is_accounted_for(fact, transcript, cases))
                GT_PUSH(arena, &facts, *fact);
        }
    } else if (rest.faults.failure) {
        gt_facts_add(arena, &facts, GT_FACT_FAILURE,
                     (gt_cause){GT_CAUSE_ASSERTION, .message = rest.faults.failure});
    }
    if (transcript->outside.skip.id)
        gt_facts_add(arena, &facts, GT_FACT_SKIP, transcript->outside.skip);

    bool had_to_stop = cases.open || report->ending->stopped ||
                       gt_facts_find(facts, GT_FACT_SKIP) || gt_facts_find(facts, GT_FACT_ERROR);
    if (transcript->outside_failure)
        add_flaw(arena, &facts, transcript->outside_failure);
    else if (transcript->truncation && !had_to_stop)
        add_flaw(arena, &facts, transcript->truncation);
    return facts;
}

gt_process_facts gt_process_conclude(gt_arena *arena, gt_transcript *transcript,
                                     const gt_process_report *report)
{
    case_summary cases = {0};
    for (uint32_t i = 0; i < transcript->attempts.count; i++) {
        gt_attempt *attempt = transcript->attempts.items[i];
        if (!attempt->stated.count && !attempt->worker_progress &&
            i + 1 < transcript->attempts.count)
            end_abandoned(arena, attempt);
        cases.open = attempt->stated.count ? cases.open : attempt;
        conclude_attempt(arena, attempt, report, transcript->outside.skip);
        cases.any_failed |= gt_facts_have_failure(attempt->facts);
        cases.explains_status |= cases.any_failed || attempt->exited_as_skip;
    }
    gt_facts warnings = take_warnings(arena, &transcript->outside.facts, report->ending);
    return (gt_process_facts){own_result(arena, transcript, report, cases), warnings, cases.open};
}

/* The program may contain a framework that writes records. Its verdict is taken from the exit
 * status alone, unless the program skipped before it had one. */
static void absorb(gt_arena *arena, gt_attempt *whole, gt_attempt *inner, gt_facts *failures)
{
    int64_t launches = (int64_t)whole->launches + inner->launches;
    whole->launches = launches < INT32_MAX ? (int)launches : INT32_MAX;
    whole->steps = gt_steps_join(whole->steps, inner->steps);
    gt_facts_add_all(arena, &whole->facts, inner->facts);
    whole->skip = whole->skip.id ? whole->skip : inner->skip;
    if (inner->choices > whole->choices) {
        whole->choices = inner->choices;
        whole->choice = inner->choice;
    }
    inner->facts = (gt_facts){0};
    add_stated_result(arena, inner, (gt_cause){0});
    const gt_fact *failure = gt_facts_find(inner->facts, GT_FACT_FAILURE);
    failure = failure ? failure : gt_facts_find(inner->facts, GT_FACT_ERROR);
    if (failure && !failures->count)
        gt_facts_add(arena, failures, GT_FACT_FAILURE, failure->cause);
}

gt_attempt *gt_process_as_one_case(gt_arena *arena, gt_transcript *transcript,
                                   const gt_process_report *report)
{
    gt_attempt *whole = &transcript->outside;
    gt_facts inner_failures = {0};
    GT_EACH(gt_attempt *, inner, transcript->attempts)
        absorb(arena, whole, *inner, &inner_failures);
    gt_facts warnings = take_warnings(arena, &whole->facts, report->ending);
    gt_facts_add_all(arena, &whole->facts, warnings);
    gt_facts_add_all(arena, &whole->facts, gt_ending_facts(arena, report, whole->skip));
    if (whole->skip.id)
        gt_facts_add(arena, &whole->facts, GT_FACT_SKIP, whole->skip);
    if (gt_facts_find(whole->facts, GT_FACT_SKIP))
        gt_facts_add_all(arena, &whole->facts, inner_failures);
    if (transcript->outside_failure)
        add_flaw(arena, &whole->facts, transcript->outside_failure);
    whole->seconds = report->ending->seconds;
    whole->output = report->output;
    return whole;
}
