#include "adapters/tracker.h"

#include "adapters/process.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *own_name; /* as the program calls it */
    const char *name;
    enum { DUE, SETTLED, UNWANTED } state;
    gt_facts facts;
    gt_attempt *attempt;  /* whose time and output are shown; NULL if it has not run */
    const char *next_try; /* why the next attempt is made */
    uint32_t index;
    int failures;
    int choices; /* how many it is to run with; 0 once it has not passed */
    bool was_confirmed, is_omitted;
    int last_process, repeats; /* where its name was last seen, and how often there */
} entry;

struct gt_tracker {
    gt_arena *arena;
    gt_job *job;
    const gt_adapter *adapter;
    int retries, processes, choice;
    gt_map by_name;
    GT_LIST(entry *) entries;
    gt_attempt whole; /* what went wrong outside any case; it has no facts if nothing did */
    bool is_listing, is_stuck, any_ran;
    bool has_just_listed;
    bool isolates; /* each case gets a process of its own */
};

static void add_rule(gt_arena *arena, entry *e, const gt_case_rule *rule)
{
    if (rule->skip.text) {
        gt_facts_add(arena, &e->facts, GT_FACT_SKIP_RULE, (gt_cause){.message = rule->skip.text});
        return;
    }
    gt_facts_add(
        arena, &e->facts, GT_FACT_XFAIL,
        (gt_cause){NULL, rule->xfail.text, NULL, rule->match.at.file, rule->match.at.line});
    GT_EACH(const gt_word, cause, rule->causes)
        gt_facts_add(arena, &e->facts, GT_FACT_XFAIL_CAUSE, (gt_cause){.id = cause->text});
}

static void choose(const gt_tracker *tracker, entry *e)
{
    e->state = !gt_case_filter_accepts(tracker->job->filter, e->name) ? UNWANTED
               : gt_facts_find(e->facts, GT_FACT_SKIP_RULE)           ? SETTLED
                                                                      : DUE;
}

static entry *find_or_add(gt_tracker *tracker, const char *own_name)
{
    entry *e = gt_map_get(&tracker->by_name, own_name);
    if (e)
        return e;
    const gt_unit *unit = tracker->job->unit;
    e = gt_arena_alloc(tracker->arena, sizeof *e);
    e->own_name = own_name;
    e->index = tracker->entries.count;
    e->name = tracker->adapter->is_one_case ? own_name
                                            : gt_unit_case_name(tracker->arena, unit, own_name);
    gt_map_put(tracker->arena, &tracker->by_name, own_name, e);
    GT_PUSH(tracker->arena, &tracker->entries, e);
    const gt_case_rule *rule = gt_unit_rule(unit, e->name);
    if (rule)
        add_rule(tracker->arena, e, rule);
    choose(tracker, e);
    return e;
}

/* Call it once the program's cases are known, and before any has been given a result. */
static void check_filter(gt_tracker *tracker)
{
    gt_job *job = tracker->job;
    gt_strings names = {0};
    GT_EACH(entry *, e, tracker->entries)
        gt_strings_add(tracker->arena, &names, (*e)->name);
    const char *prefix = job->whole ? gt_unit_case_name(tracker->arena, job->unit, "") : "";
    if (!gt_job_widen_filter(job, prefix, names))
        return;
    GT_EACH(entry *, e, tracker->entries)
        choose(tracker, *e);
}

gt_tracker *gt_tracker_open(gt_arena *scratch, gt_job *job, int retries)
{
    gt_tracker *tracker = gt_arena_alloc(scratch, sizeof *tracker);
    *tracker = (gt_tracker){scratch, job, gt_adapter_for(job), .retries = retries};
    gt_strings known = gt_unit_known_cases(scratch, job->unit);
    GT_EACH(const char *, name, known)
        find_or_add(tracker, *name);
    if (known.count)
        check_filter(tracker);
    return tracker;
}

static bool leaves_cases_out(const gt_job *job)
{
    GT_EACH(const gt_case_rule *const, rule, job->unit->settings->cases) {
        if ((*rule)->skip.text)
            return true;
    }
    return job->filter != NULL;
}

/* Once all are settled, those that passed run again with the next of their choices. */
static void advance_choice(gt_tracker *tracker)
{
    GT_EACH(entry *, e, tracker->entries) {
        if ((*e)->state == DUE)
            return;
    }
    bool any = false;
    GT_EACH(entry *, e, tracker->entries) {
        if ((*e)->state != SETTLED || (*e)->choices <= tracker->choice + 1)
            continue;
        (*e)->state = DUE;
        any = true;
    }
    tracker->choice += any;
}

int gt_tracker_choice(const gt_tracker *tracker)
{
    return tracker->choice;
}

bool gt_tracker_next(gt_tracker *tracker, const char **wanted)
{
    *wanted = NULL;
    advance_choice(tracker);
    /* Otherwise names that change with every run would be retried forever. */
    if (tracker->is_stuck ||
        (!tracker->adapter->selects && tracker->processes > tracker->retries + tracker->choice))
        return false;
    /* Asked to run nothing, a program still names its cases. */
    if (!tracker->processes && !tracker->entries.count) {
        tracker->is_listing = tracker->adapter->lists_apart ||
                              (tracker->adapter->selects && leaves_cases_out(tracker->job));
        *wanted = tracker->is_listing ? "" : NULL;
        return true;
    }
    if (tracker->has_just_listed && !tracker->isolates && !leaves_cases_out(tracker->job))
        return true;
    gt_buffer names = {0};
    GT_EACH(entry *, e, tracker->entries) {
        if ((*e)->state != DUE)
            continue;
        gt_buffer_printf(&names, "%s\n", (*e)->own_name);
        if (tracker->isolates && !(*e)->is_omitted)
            break;
    }
    bool any = names.length > 0;
    const char *text = gt_buffer_finish(&names, tracker->arena);
    *wanted = tracker->adapter->selects ? text : NULL;
    return any;
}

static gt_status status_of(const gt_tracker *tracker, gt_facts facts)
{
    return gt_outcome_of(tracker->arena, facts).status;
}

/* A case that passed with the first choice and fails with a later one fails because of that. */
static void enter_choice(const gt_tracker *tracker, entry *e, const gt_attempt *attempt)
{
    gt_status status = status_of(tracker, attempt->facts);
    if (status != GT_PASSED)
        e->choices = 0;
    else if (attempt->choices > e->choices)
        e->choices = attempt->choices;
    if (status == GT_FAILED && attempt->choices)
        gt_facts_add(tracker->arena, &e->facts, tracker->choice ? GT_FACT_FAILURE : GT_FACT_WARNING,
                     attempt->choice);
}

/* `may_be_victim`: other cases ran before it in its process, and may have caused a failure. */
static void enter_try(gt_tracker *tracker, entry *e, gt_attempt *attempt, bool may_be_victim)
{
    bool is_skip = status_of(tracker, attempt->facts) == GT_SKIPPED;
    if (e->attempt)
        gt_facts_add(tracker->arena, &e->facts, GT_FACT_RETRY,
                     (gt_cause){.message = e->next_try ? e->next_try : "on a retry"});
    if (attempt->retried_failure && !is_skip) {
        gt_facts_add(tracker->arena, &e->facts, GT_FACT_FAILURE,
                     (gt_cause){GT_CAUSE_ASSERTION, .message = attempt->retried_failure});
        gt_facts_add(tracker->arena, &e->facts, GT_FACT_RETRY, (gt_cause){.message = "on a retry"});
    }
    gt_facts_add_all(tracker->arena, &e->facts, attempt->facts);
    enter_choice(tracker, e, attempt);
    e->attempt = e->attempt && is_skip ? e->attempt : attempt;
    e->next_try = NULL;
    e->state = SETTLED;
    if (is_skip || status_of(tracker, e->facts) != GT_FAILED)
        return;
    if (may_be_victim && !e->was_confirmed) {
        e->was_confirmed = true;
        e->next_try = e->failures ? NULL : "in a fresh process";
        e->state = DUE;
    } else if (++e->failures <= tracker->retries) {
        e->state = DUE;
    }
}

/* A name that comes again in one process is another case. */
static entry *entry_for_attempt(gt_tracker *tracker, const char *name)
{
    entry *first = find_or_add(tracker, name), *e = first;
    while (e->last_process == tracker->processes)
        e = find_or_add(tracker, gt_format(tracker->arena, "%s#%d", name, ++first->repeats));
    e->last_process = tracker->processes;
    e->repeats = 1;
    return e;
}

/* A program that cannot select also runs the cases that are not due, and their failures count.
 * pytest loads every file whatever it is to run, so that is not a failure of the selection. */
static bool counts(const entry *e, const gt_attempt *attempt)
{
    const gt_fact *error = gt_facts_find(attempt->facts, GT_FACT_ERROR);
    bool is_unloadable = error && gt_text_equal(error->cause.id, GT_CAUSE_BUILD_FAILED);
    return e->state == DUE || (gt_facts_have_failure(attempt->facts) && !is_unloadable);
}

/* Enters the process's cases. Returns the one that is to show its output, or NULL. */
static entry *enter_attempts(gt_tracker *tracker, gt_transcript *transcript,
                             const gt_process_report *report, bool *made_progress)
{
    bool shared = tracker->adapter->confirms && tracker->job->unit->kind == GT_CUDA;
    bool is_first = !tracker->any_ran;
    GT_LIST(entry *) entries = {0};
    uint32_t known = tracker->entries.count;
    GT_EACH(gt_attempt *, attempt, transcript->attempts)
        GT_PUSH(tracker->arena, &entries, entry_for_attempt(tracker, (*attempt)->name));
    if (!known && entries.count)
        check_filter(tracker);

    entry *shown = NULL;
    for (uint32_t i = 0; i < entries.count; i++) {
        gt_attempt *attempt = transcript->attempts.items[i];
        entry *e = entries.items[i];
        /* With all of the time to itself, it may end, or show that it hangs. */
        bool starts_again = attempt->shared_its_time && *made_progress &&
                            tracker->adapter->selects && !gt_facts_have_failure(attempt->facts);
        if (!counts(e, attempt) || starts_again)
            continue;
        *made_progress |= is_first || (e->state == DUE && e->index < known);
        if (!shown || (gt_facts_have_failure(attempt->facts) &&
                       !gt_facts_have_failure(shown->attempt->facts)))
            shown = e;
        enter_try(tracker, e, attempt, shared && i > 0 && !report->ending->timed_out);
        tracker->any_ran = true;
    }
    return shown;
}

static void add_to_whole(gt_tracker *tracker, gt_facts facts, const gt_process_report *report)
{
    gt_attempt *whole = &tracker->whole;
    if (!gt_facts_have_failure(whole->facts)) {
        whole->output = report->output;
        whole->seconds = report->ending->seconds;
    }
    /* Each process of a job may fail in the same way. */
    gt_facts known = whole->facts;
    GT_EACH(const gt_fact, fact, facts) {
        bool is_new = true;
        GT_EACH(const gt_fact, old, known)
            is_new &= old->kind != fact->kind || !gt_text_equal(old->cause.id, fact->cause.id);
        if (is_new)
            GT_PUSH(tracker->arena, &whole->facts, *fact);
    }
}

/* Only a process that has run to its end shows that it leaves a case out. */
static bool settle_omitted(gt_tracker *tracker)
{
    bool any = false;
    GT_EACH(entry *, each, tracker->entries) {
        entry *e = *each;
        if (!e->is_omitted || e->state != DUE || e->attempt)
            continue;
        any = true;
        e->state = SETTLED;
        gt_facts_add(tracker->arena, &e->facts, GT_FACT_SKIP,
                     (gt_cause){GT_CAUSE_SKIPPED_BY_TEST,
                                .message = "the program left it out of its own run"});
    }
    return any;
}

static bool has_only_findings(const gt_attempt *attempt)
{
    return gt_facts_find(attempt->stated, GT_FACT_PASS) &&
           gt_facts_find(attempt->facts, GT_FACT_FINDING);
}

static void take_cases(gt_tracker *tracker, gt_transcript *transcript,
                       const gt_process_report *report)
{
    gt_process_facts own = gt_process_conclude(tracker->arena, transcript, report);
    bool has_result = own.outside.count > 0, made_progress = false;
    entry *shown = enter_attempts(tracker, transcript, report, &made_progress);
    bool is_complete = !has_result && !own.was_cut_short && !report->ending->stopped;
    if (is_complete && settle_omitted(tracker))
        made_progress |= tracker->adapter->lists_apart;
    if (!has_result && !made_progress && !tracker->any_ran && !tracker->job->filter &&
        !report->ending->stopped)
        gt_facts_add(tracker->arena, &own.outside, GT_FACT_ERROR,
                     (gt_cause){GT_CAUSE_NOT_RUN, .message = "the program ran no test"});
    /* Warnings go where the process's output goes. */
    if (own.outside.count) {
        gt_facts_add_all(tracker->arena, &own.outside, own.warnings);
        tracker->whole.launches = transcript->outside.launches;
        add_to_whole(tracker, own.outside, report);
    } else if (shown) {
        /* The output of other cases tells nothing of one that its framework passed. */
        if (!shown->attempt->output &&
            !(transcript->attempts.count > 1 && has_only_findings(shown->attempt)))
            shown->attempt->output = report->output;
        gt_facts_add_all(tracker->arena, &shown->facts, own.warnings);
    }
    tracker->is_stuck = !made_progress;
}

/* Whether the selection names something inside the case, as "a.py::test" does of "a.py". */
static bool is_asked_into(const gt_tracker *tracker, const char *name)
{
    const gt_case_filter *filter = tracker->job->filter;
    bool is_asked = false;
    for (uint32_t i = 0; filter && i < filter->patterns.count; i++)
        is_asked |= gt_text_may_match(
            filter->patterns.items[i],
            gt_format(tracker->arena, "%s/%s::", filter->target,
                      gt_unit_case_name(tracker->arena, tracker->job->unit, name)));
    return is_asked;
}

static void take_listing(gt_tracker *tracker, gt_transcript *transcript,
                         const gt_process_report *report)
{
    /* The simulator's findings and budget belong to the whole process, unless a listener marks the
     * cases. */
    tracker->isolates = tracker->job->unit->kind == GT_SIM && tracker->adapter->lists_apart &&
                        !transcript->has_listener;
    check_filter(tracker);
    /* The case that was asked for may be in a file that could not be loaded. */
    gt_process_conclude(tracker->arena, transcript, report);
    GT_EACH(gt_attempt *, attempt, transcript->attempts) {
        if (gt_facts_have_failure((*attempt)->facts) && is_asked_into(tracker, (*attempt)->name) &&
            find_or_add(tracker, (*attempt)->name)->state == UNWANTED) {
            tracker->whole = **attempt;
            return;
        }
    }
}

void gt_tracker_take(gt_tracker *tracker, gt_transcript *transcript,
                     const gt_process_report *report)
{
    bool was_listing = tracker->is_listing;
    tracker->is_listing = false;
    tracker->processes++;
    gt_transcript_share_engine(transcript);
    if (tracker->adapter->is_one_case) {
        enter_try(tracker, tracker->entries.items[0],
                  gt_process_as_one_case(tracker->arena, transcript, report), false);
        return;
    }
    GT_EACH(const char *, name, transcript->declared)
        find_or_add(tracker, *name);
    GT_EACH(const char *, name, transcript->omitted)
        find_or_add(tracker, *name)->is_omitted = true;
    tracker->has_just_listed = was_listing && transcript->declared.count;
    if (tracker->has_just_listed)
        take_listing(tracker, transcript, report);
    else
        take_cases(tracker, transcript, report);
}

static bool knows_launches(const gt_unit *unit)
{
    return unit->kind == GT_SIM ? gt_unit_is_built(unit) : unit->target->suite != NULL;
}

/* `attempt` may be NULL, and so is `name` for the whole target. */
static const gt_case *hand_over(const gt_tracker *tracker, gt_arena *arena, const char *root,
                                const char *name, gt_facts facts, const gt_attempt *attempt)
{
    gt_job *job = tracker->job;
    const gt_target *target = job->unit->target;
    GT_EACH(gt_fact, fact, facts) {
        bool is_failure = fact->kind == GT_FACT_FAILURE || fact->kind == GT_FACT_EXIT_STATUS ||
                          fact->kind == GT_FACT_ERROR;
        if (target->suite && is_failure && !fact->cause.file) {
            fact->cause.file = target->name.at.file;
            fact->cause.line = target->name.at.line;
        }
    }
    const gt_attempt *shown = attempt ? attempt : &(const gt_attempt){0};
    gt_case *kept = gt_case_copy(
        arena,
        &(gt_case){.output = shown->output,
                   .accuracy = shown->accuracy,
                   .seconds = shown->seconds,
                   .launches = shown->launches,
                   .work = gt_steps_work(shown->steps),
                   .engine = shown->engine,
                   .engine_reason = shown->engine == GT_ENGINE_SOURCE ? shown->fallback : NULL,
                   .is_whole_target = !name || tracker->adapter->is_one_case,
                   .facts = facts},
        root);
    if (!kept->launches && (!knows_launches(job->unit) || kept->status == GT_SKIPPED))
        kept->launches = -1;
    kept->target = target->name.text;
    kept->name = kept->is_whole_target ? gt_unit_name(job->unit) : gt_arena_strdup(arena, name);
    kept->device = job->device;
    kept->is_selectable = strcmp(kept->name, kept->target) != 0;
    GT_PUSH(arena, &job->cases, kept);
    return kept;
}

void gt_tracker_close(gt_tracker *tracker, gt_arena *arena, const char *root, gt_cause stop_cause)
{
    static const gt_cause never_reached = {GT_CAUSE_NOT_RUN,
                                           .message = "the program ended before this case"};
    gt_facts *whole = &tracker->whole.facts;
    /* A program that failed or skipped before its first case stands for them all. */
    bool never_began = whole->count && !tracker->any_ran;
    bool is_explained = whole->count || stop_cause.id, any_missed = false;
    GT_EACH(entry *, each, tracker->entries) {
        entry *e = *each;
        if (e->state == UNWANTED || never_began)
            continue;
        if (e->state == DUE && !e->attempt) {
            any_missed = true;
            gt_facts_add(tracker->arena, &e->facts, GT_FACT_SKIP,
                         stop_cause.id ? stop_cause : never_reached);
        }
        is_explained |=
            gt_case_is_bad(hand_over(tracker, arena, root, e->name, e->facts, e->attempt));
    }
    if (any_missed && !is_explained)
        gt_facts_add(
            tracker->arena, whole, GT_FACT_FAILURE,
            (gt_cause){GT_CAUSE_CRASH, .message = "ended before it had run all its cases"});
    if (!tracker->job->cases.count && stop_cause.id)
        gt_facts_add(tracker->arena, whole, GT_FACT_SKIP, stop_cause);
    if (whole->count)
        hand_over(tracker, arena, root, NULL, *whole, &tracker->whole);
}
