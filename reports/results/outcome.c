#include "results/outcome.h"

#include "base/text.h"

void gt_facts_add(gt_arena *arena, gt_facts *facts, gt_fact_kind kind, gt_cause cause)
{
    GT_PUSH(arena, facts, (gt_fact){kind, .cause = cause});
}

void gt_facts_add_all(gt_arena *arena, gt_facts *facts, gt_facts more)
{
    GT_EACH(const gt_fact, fact, more)
        GT_PUSH(arena, facts, *fact);
}

const gt_fact *gt_facts_find(gt_facts facts, gt_fact_kind kind)
{
    GT_EACH(const gt_fact, fact, facts) {
        if (fact->kind == kind)
            return fact;
    }
    return NULL;
}

static bool is_failure(const gt_fact *fact)
{
    return fact->kind == GT_FACT_FAILURE || fact->kind == GT_FACT_EXIT_STATUS ||
           fact->kind == GT_FACT_ERROR || fact->kind == GT_FACT_FINDING;
}

static bool is_diagnosis(const gt_fact *fact)
{
    return fact->kind == GT_FACT_DIAGNOSIS || fact->kind == GT_FACT_SETUP_DIAGNOSIS;
}

bool gt_facts_have_failure(gt_facts facts)
{
    GT_EACH(const gt_fact, fact, facts) {
        if (is_failure(fact))
            return true;
    }
    return false;
}

gt_fact_kind gt_fact_kind_of(gt_status status)
{
    static const gt_fact_kind kinds[GT_STATUSES] = {GT_FACT_PASS, GT_FACT_FAILURE, GT_FACT_ERROR,
                                                    GT_FACT_SKIP};
    return kinds[status];
}

/* The result of one try. */
typedef struct {
    gt_facts facts;
    gt_status status;
    gt_cause cause;
    const gt_fact *decisive; /* the fact that the cause is from, or NULL */
    bool is_excused;
} judged_try;

static bool is_bad(const judged_try *try)
{
    return try->status == GT_FAILED || try->status == GT_ERROR;
}

/* What goes wrong after a launch with a defect may only follow from that. A fault ends all work on
 * its device, so it comes last. */
static bool may_follow_another(const gt_fact *fact, gt_facts facts)
{
    bool is_fault = !fact->step && gt_text_equal(fact->cause.id, GT_CAUSE_ILLEGAL_ADDRESS);
    GT_EACH(const gt_fact, other, facts) {
        if (is_failure(other) && other->step && (is_fault || other->step < fact->step))
            return true;
    }
    return false;
}

/* On a tie the first wins, except that a checker's finding beats a framework's failure. */
static const gt_fact *deepest_failure(gt_facts facts)
{
    const gt_fact *deepest = NULL;
    GT_EACH(const gt_fact, fact, facts) {
        if (!is_failure(fact) || may_follow_another(fact, facts))
            continue;
        if (!deepest || gt_cause_is_deeper(fact->cause.id, deepest->cause.id) ||
            (fact->kind == GT_FACT_FINDING && deepest->kind != GT_FACT_FINDING &&
             !gt_cause_is_deeper(deepest->cause.id, fact->cause.id)))
            deepest = fact;
    }
    return deepest;
}

/* A reason why the case could not run outranks its own request to be skipped. */
static const gt_fact *strongest_skip(gt_facts facts)
{
    GT_EACH(const gt_fact, fact, facts) {
        if (fact->kind == GT_FACT_SKIP && !gt_text_equal(fact->cause.id, GT_CAUSE_SKIPPED_BY_TEST))
            return fact;
    }
    return gt_facts_find(facts, GT_FACT_SKIP);
}

/* A cause with no place of its own gets the one where the framework says the case ended. */
static gt_cause with_place(gt_cause cause, gt_facts facts)
{
    GT_EACH(const gt_fact, fact, facts) {
        if (!cause.file && fact->kind <= GT_FACT_ERROR) {
            cause.file = fact->cause.file;
            cause.line = fact->cause.line;
        }
    }
    return cause;
}

static judged_try judge_try(gt_facts facts)
{
    const gt_fact *fact = deepest_failure(facts);
    if (fact)
        return (judged_try){facts, fact->kind == GT_FACT_ERROR ? GT_ERROR : GT_FAILED,
                            with_place(fact->cause, facts), fact, false};
    if ((fact = strongest_skip(facts)))
        return (judged_try){facts, GT_SKIPPED, .cause = fact->cause};
    if ((fact = gt_facts_find(facts, GT_FACT_PASS)))
        return (judged_try){facts, GT_PASSED, .cause = fact->cause};
    return (judged_try){facts, GT_SKIPPED,
                        .cause = {GT_CAUSE_NOT_RUN, .message = "it did not run"}};
}

static void apply_diagnosis(judged_try *try, gt_facts all)
{
    /* A warning may explain why a program fell back to the CPU, but the fallback stays the
     * cause. */
    if (!is_bad(try) || gt_cause_class_of(try->cause.id) != GT_CLASS_SYMPTOM ||
        gt_text_equal(try->cause.id, GT_CAUSE_GPU_UNUSED))
        return;
    GT_EACH(const gt_fact, fact, all) {
        if (!is_diagnosis(fact))
            continue;
        try->cause = with_place(fact->cause, try->facts);
        try->decisive = fact;
        try->status = fact->kind == GT_FACT_SETUP_DIAGNOSIS ? GT_ERROR : try->status;
        return;
    }
}

static bool is_listed(gt_facts all, const char *id)
{
    GT_EACH(const gt_fact, fact, all) {
        if (fact->kind == GT_FACT_XFAIL_CAUSE && gt_text_equal(fact->cause.id, id))
            return true;
    }
    return false;
}

/* A listed cause also excuses the wrong results that follow from it, but no other defect. */
static bool is_expected(const judged_try *try, gt_facts all)
{
    if (!gt_facts_find(all, GT_FACT_XFAIL_CAUSE))
        return judge_try(try->facts).status == GT_FAILED;
    bool is_diagnosed = is_diagnosis(try->decisive);
    GT_EACH(const gt_fact, fact, try->facts) {
        if (is_failure(fact) && !is_listed(all, fact->cause.id) &&
            !gt_cause_may_be_effect(fact->cause.id) &&
            !(is_diagnosed && fact == deepest_failure(try->facts)))
            return false;
    }
    return is_listed(all, try->cause.id);
}

static void excuse(gt_arena *arena, judged_try *try, const char *reason)
{
    try->cause = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST,
                            .message = gt_format(arena, "%s (%s)", reason, try->cause.id)};
    try->status = GT_SKIPPED;
    try->is_excused = true;
}

static void apply_rules(gt_arena *arena, judged_try *try, gt_facts all)
{
    const gt_fact *skip = gt_facts_find(all, GT_FACT_SKIP_RULE);
    const gt_fact *xfail = gt_facts_find(all, GT_FACT_XFAIL);
    if (skip && is_bad(try)) {
        excuse(arena, try, gt_format(arena, "%s; it ran anyway, and failed", skip->cause.message));
    } else if (skip) {
        try->status = GT_SKIPPED;
        try->cause = (gt_cause){GT_CAUSE_SKIPPED_BY_TEST, .message = skip->cause.message};
    } else if (xfail && is_bad(try) && is_expected(try, all)) {
        excuse(arena, try, gt_format(arena, "expected failure: %s", xfail->cause.message));
    } else if (xfail && try->status == GT_PASSED) {
        try->status = GT_FAILED;
        try->cause =
            (gt_cause){GT_CAUSE_ASSERTION,
                       gt_format(arena, "passed, but is marked xfail: %s", xfail->cause.message),
                       "remove the rule from 'cases'", xfail->cause.file, xfail->cause.line};
    }
}

/* The facts from `start` up to the next retry. */
static gt_facts try_at(gt_facts all, uint32_t start)
{
    uint32_t end = start;
    while (end < all.count && all.items[end].kind != GT_FACT_RETRY)
        end++;
    return (gt_facts){end > start ? all.items + start : NULL, end - start, 0};
}

static bool is_at_same_place(const gt_finding *finding, const gt_fact *fact)
{
    const gt_site *a = finding->site, *b = fact->site;
    return gt_text_equal(finding->cause.id, fact->cause.id) &&
           finding->cause.line == fact->cause.line &&
           gt_text_equal(finding->cause.file, fact->cause.file) &&
           (!a || !b || gt_text_equal(a->kernel, b->kernel));
}

bool gt_findings_have(gt_findings findings, const gt_fact *fact)
{
    GT_EACH(const gt_finding, finding, findings) {
        if (is_at_same_place(finding, fact) &&
            !(finding->site && fact->site && fact->site->ways & ~finding->site->ways))
            return true;
    }
    return false;
}

/* A line that goes wrong in several ways is one finding, with the words of the first. */
static void add_finding(gt_arena *arena, gt_findings *findings, const gt_fact *fact, bool is_error)
{
    gt_ways ways = fact->site ? fact->site->ways : 0;
    for (uint32_t i = 0; ways && i < findings->count; i++) {
        gt_finding *first = &findings->items[i];
        if (first->site && first->is_error == is_error && is_at_same_place(first, fact)) {
            gt_site *both = gt_arena_alloc(arena, sizeof *both);
            *both = *first->site;
            both->ways |= ways;
            both->stops_device |= fact->site->stops_device;
            first->site = both;
            return;
        }
    }
    GT_PUSH(arena, findings, (gt_finding){fact->cause, is_error, fact->site});
}

static gt_findings list_findings(gt_arena *arena, const judged_try *try, gt_facts all)
{
    gt_findings findings = {0};
    bool has_failed = is_bad(try) || try->is_excused;
    GT_EACH(const gt_fact, fact, try->facts) {
        if (fact->kind == GT_FACT_FINDING || fact->kind == GT_FACT_WARNING)
            add_finding(arena, &findings, fact, fact->kind == GT_FACT_FINDING);
    }
    gt_findings checked = findings;
    GT_EACH(const gt_fact, fact, all) {
        if (has_failed && is_diagnosis(fact))
            GT_PUSH(arena, &findings, (gt_finding){fact->cause, true, fact->site});
    }
    bool is_diagnosed = try->decisive && is_diagnosis(try->decisive);
    GT_EACH(const gt_fact, fact, try->facts) {
        bool is_cause = fact == try->decisive && !try->is_excused;
        bool says_more = fact->kind != GT_FACT_EXIT_STATUS || is_diagnosed || fact == try->decisive;
        if (is_failure(fact) && fact->kind != GT_FACT_FINDING && !is_cause && says_more &&
            !gt_findings_have(checked, fact))
            GT_PUSH(arena, &findings, (gt_finding){fact->cause, true, fact->site});
        else if (fact->kind == GT_FACT_SKIP && is_bad(try) &&
                 !gt_text_equal(fact->cause.id, GT_CAUSE_SKIPPED_BY_TEST))
            GT_PUSH(arena, &findings, (gt_finding){fact->cause, false, fact->site});
    }
    return findings;
}

/* What the other tries showed stays in view, as warnings if the case no longer fails. */
static void add_other_tries(gt_arena *arena, const judged_try *try, gt_facts all,
                            gt_findings *findings)
{
    GT_EACH(const gt_fact, fact, all) {
        bool is_other = !try->facts.count || fact < try->facts.items ||
                        fact >= try->facts.items + try->facts.count;
        bool is_news = fact->kind == GT_FACT_FINDING ||
                       (is_bad(try) && !gt_text_equal(fact->cause.id, try->cause.id) &&
                        (fact->kind == GT_FACT_FAILURE || fact->kind == GT_FACT_ERROR));
        if (is_other && is_news && !gt_findings_have(*findings, fact))
            add_finding(arena, findings, fact, is_bad(try));
    }
}

static gt_findings list_accepted(gt_arena *arena, gt_facts all)
{
    gt_findings accepted = {0}, of_earlier_tries = {0};
    GT_EACH(const gt_fact, fact, all) {
        if (fact->kind == GT_FACT_RETRY)
            of_earlier_tries = accepted;
        if ((fact->kind == GT_FACT_ACCEPTED || fact->kind == GT_FACT_ACCEPTED_WARNING) &&
            !gt_findings_have(of_earlier_tries, fact))
            add_finding(arena, &accepted, fact, fact->kind == GT_FACT_ACCEPTED);
    }
    return accepted;
}

gt_outcome gt_outcome_of(gt_arena *arena, gt_facts facts)
{
    judged_try result = {0};
    bool flaky = false;
    for (uint32_t start = 0; start <= facts.count;) {
        judged_try try = judge_try(try_at(facts, start));
        apply_diagnosis(&try, facts);
        apply_rules(arena, &try, facts);
        if (is_bad(&result) && try.status == GT_PASSED)
            try.cause.message =
                gt_format(arena, "passed %s; before that: %s", facts.items[start - 1].cause.message,
                          result.cause.message ? result.cause.message : result.cause.id);
        /* A try that was skipped or excused shows nothing new, so it undoes nothing. */
        if (!start || is_bad(&try) || (try.status == GT_PASSED && result.status != GT_PASSED)) {
            flaky = is_bad(&result) && try.status == GT_PASSED;
            result = try;
        }
        start += try.facts.count + 1;
    }
    const gt_fact *unsteady = is_bad(&result) ? gt_facts_find(facts, GT_FACT_UNSTEADY) : NULL;
    flaky |= unsteady != NULL;
    gt_outcome outcome = {result.status, result.cause, list_findings(arena, &result, facts), flaky,
                          list_accepted(arena, facts)};
    add_other_tries(arena, &result, facts, &outcome.findings);
    if (unsteady && unsteady->cause.message)
        outcome.cause.message = gt_format(
            arena, "%s\n%s", result.cause.message ? result.cause.message : result.cause.id,
            unsteady->cause.message);
    return outcome;
}
