#include "adapters/ledger.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    const char *own_name; /* as the program calls it */
    const char *name;
    enum { PENDING, SETTLED, UNWANTED } state;
    gt_case *result; /* the latest, also while it waits for another try */
    int failures;
    bool was_confirmed, is_omitted;
    int last_process; /* in which it ran */
} entry;

struct gt_ledger {
    gt_arena *arena;
    gt_job *job;
    const gt_adapter *adapter;
    int retries, processes;
    gt_map by_name;
    GT_LIST(entry *) entries;
    gt_case *whole; /* what went wrong outside any case */
    bool is_listing, is_stuck, any_ran;
    bool has_just_listed;
    bool isolates; /* each case gets a process of its own */
};

static gt_case *new_case(gt_ledger *ledger, gt_status status, const char *id, const char *message)
{
    gt_case *result = gt_arena_alloc(ledger->arena, sizeof *result);
    *result = (gt_case){.status = status, .cause = {.id = id, .message = message}};
    return result;
}

static entry *find_or_add(gt_ledger *ledger, const char *own_name)
{
    entry *e = gt_map_get(&ledger->by_name, own_name);
    if (e)
        return e;
    const gt_unit *unit = ledger->job->unit;
    e = gt_arena_alloc(ledger->arena, sizeof *e);
    e->own_name = own_name;
    e->name =
        ledger->adapter->is_one_case ? own_name : gt_unit_case_name(ledger->arena, unit, own_name);
    gt_map_put(ledger->arena, &ledger->by_name, own_name, e);
    GT_PUSH(ledger->arena, &ledger->entries, e);

    const gt_case_rule *rule = gt_unit_rule(unit, e->name);
    if (!gt_case_filter_accepts(ledger->job->filter, e->name)) {
        e->state = UNWANTED;
    } else if (rule && rule->skip.text) {
        e->state = SETTLED;
        e->result = new_case(ledger, GT_SKIPPED, GT_CAUSE_SKIPPED_BY_TEST, rule->skip.text);
    }
    return e;
}

gt_ledger *gt_ledger_open(gt_arena *scratch, gt_job *job, int retries)
{
    gt_ledger *ledger = gt_arena_alloc(scratch, sizeof *ledger);
    *ledger = (gt_ledger){scratch, job, gt_adapter_for(job), .retries = retries};
    gt_strings known = gt_unit_known_cases(scratch, job->unit);
    GT_EACH(const char *, name, known)
        find_or_add(ledger, *name);
    return ledger;
}

static bool leaves_cases_out(const gt_job *job)
{
    GT_EACH(const gt_case_rule *const, rule, job->unit->settings->cases) {
        if ((*rule)->skip.text)
            return true;
    }
    return job->filter != NULL;
}

bool gt_ledger_next(gt_ledger *ledger, const char **wanted)
{
    *wanted = NULL;
    if (ledger->is_stuck)
        return false;
    /* Asked to run nothing, a program still names its cases. */
    if (!ledger->processes && !ledger->entries.count) {
        ledger->is_listing = ledger->adapter->lists_apart ||
                             (ledger->adapter->selects && leaves_cases_out(ledger->job));
        *wanted = ledger->is_listing ? "" : NULL;
        return true;
    }
    if (ledger->has_just_listed && !ledger->isolates && !leaves_cases_out(ledger->job))
        return true;
    gt_buffer names = {0};
    GT_EACH(entry *, e, ledger->entries) {
        if ((*e)->state != PENDING)
            continue;
        gt_buffer_printf(&names, "%s\n", (*e)->own_name);
        if (ledger->isolates && !(*e)->is_omitted)
            break;
    }
    bool any = names.length > 0;
    const char *text = gt_buffer_finish(&names, ledger->arena);
    *wanted = ledger->adapter->selects ? text : NULL;
    return any;
}

static void apply_xfail(gt_ledger *ledger, const entry *e, gt_case *result)
{
    const gt_case_rule *rule = gt_unit_rule(ledger->job->unit, e->name);
    if (!rule || !rule->xfail.text)
        return;
    if (result->status == GT_FAILED) {
        result->status = GT_SKIPPED;
        result->cause = (gt_cause){
            GT_CAUSE_SKIPPED_BY_TEST,
            .message = gt_format(ledger->arena, "expected failure: %s", rule->xfail.text)};
    } else if (result->status == GT_PASSED) {
        result->status = GT_FAILED;
        result->cause = (gt_cause){
            GT_CAUSE_ASSERTION,
            gt_format(ledger->arena, "passed, but is marked xfail: %s", rule->xfail.text),
            "remove the rule from 'cases'", rule->match.at.file, rule->match.at.line};
    }
}

/* `may_be_victim`: other cases ran before it in its process, and may have caused a failure. */
static void enter_result(gt_ledger *ledger, entry *e, gt_case *result, bool may_be_victim)
{
    const gt_case *earlier = e->result;
    apply_xfail(ledger, e, result);
    e->state = SETTLED;
    /* A retry that was cut short does not undo the failure. */
    if (earlier && result->status == GT_SKIPPED)
        return;
    e->result = result;
    if (earlier && result->status == GT_PASSED) {
        result->flaky = true;
        result->cause.message =
            gt_format(ledger->arena, "passed %s; before that: %s",
                      e->failures ? "on a retry" : "in a fresh process",
                      earlier->cause.message ? earlier->cause.message : earlier->cause.id);
    } else if (result->status == GT_FAILED && may_be_victim && !e->was_confirmed) {
        e->was_confirmed = true;
        e->state = PENDING;
    } else if (result->status == GT_FAILED && ++e->failures <= ledger->retries) {
        e->state = PENDING;
    }
}

/* A name that comes again in one process is another case. */
static entry *entry_for_attempt(gt_ledger *ledger, const char *name)
{
    entry *e = find_or_add(ledger, name);
    for (int repeat = 2; e->last_process == ledger->processes; repeat++)
        e = find_or_add(ledger, gt_format(ledger->arena, "%s#%d", name, repeat));
    e->last_process = ledger->processes;
    return e;
}

typedef struct {
    bool progress;  /* a case that was due has run */
    bool any_bad;   /* which explains a status that is not 0 */
    bool cut_short; /* a case has taken the blame for how the process ended */
    gt_case *shows_output;
} tally;

static tally take_attempts(gt_ledger *ledger, gt_transcript *transcript,
                           const gt_process_report *report)
{
    tally seen = {0};
    bool shared = ledger->adapter->confirms && ledger->job->unit->kind == GT_CUDA;
    for (uint32_t i = 0; i < transcript->attempts.count; i++) {
        gt_attempt *attempt = transcript->attempts.items[i];
        gt_case *result = &attempt->result;
        gt_judge_attempt(ledger->arena, report, attempt);
        seen.cut_short |= !attempt->ended;
        seen.any_bad |= gt_case_is_bad(result) || attempt->skip.id;
        entry *e = entry_for_attempt(ledger, result->name);
        if (e->state != PENDING)
            continue;
        if (!seen.shows_output || (gt_case_is_bad(result) && !gt_case_is_bad(seen.shows_output)))
            seen.shows_output = result;
        enter_result(ledger, e, result, shared && i > 0 && !report->ending->timed_out);
        seen.progress = ledger->any_ran = true;
    }
    return seen;
}

static bool has_error_finding(const gt_case *result)
{
    GT_EACH(const gt_finding, finding, result->findings) {
        if (finding->is_error)
            return true;
    }
    return false;
}

/* Returns the process's own result if its cases do not account for it. */
static gt_case *unexplained(gt_ledger *ledger, gt_transcript *transcript,
                            const gt_process_report *report, tally seen)
{
    gt_case *result = &transcript->outside.result;
    gt_judge_process(ledger->arena, report, &transcript->outside);
    if (has_error_finding(result))
        return result;
    if (seen.cut_short || report->ending->stopped)
        return NULL;
    if (transcript->error.id) {
        result->status = GT_ERROR;
        result->cause = transcript->error;
        return result;
    }
    if (transcript->flaw &&
        (result->status == GT_PASSED || (seen.any_bad && report->ending->exit.code)))
        return new_case(ledger, GT_FAILED, GT_CAUSE_CRASH, transcript->flaw);
    if (transcript->flaw && result->status == GT_FAILED && result->cause.message)
        result->cause.message =
            gt_format(ledger->arena, "%s; %s", result->cause.message, transcript->flaw);
    if (result->status == GT_SKIPPED)
        return seen.progress && !transcript->outside.skip.id ? NULL : result;
    bool exited = !report->ending->exit.signal && !report->ending->timed_out;
    return result->status == GT_PASSED || (exited && seen.any_bad) ? NULL : result;
}

static void add_warnings(gt_ledger *ledger, gt_case *to, const gt_case *outside,
                         const gt_ending *ending)
{
    for (uint32_t i = 0; to != outside && i < outside->findings.count; i++) {
        if (!outside->findings.items[i].is_error)
            GT_PUSH(ledger->arena, &to->findings, outside->findings.items[i]);
    }
    if (!ending->leftovers)
        return;
    gt_cause cause = {GT_CAUSE_LEFTOVER_PROCESS,
                      .message =
                          gt_format(ledger->arena, "left processes running, which were ended: %s",
                                    ending->leftovers)};
    GT_PUSH(ledger->arena, &to->findings, (gt_finding){cause, false});
}

static void take_cases(gt_ledger *ledger, gt_transcript *transcript,
                       const gt_process_report *report)
{
    tally seen = take_attempts(ledger, transcript, report);
    gt_case *whole = unexplained(ledger, transcript, report, seen);
    if (whole && !(ledger->whole && gt_case_is_bad(ledger->whole)))
        seen.shows_output = ledger->whole = whole;
    /* Only a process that has run to its end shows that it leaves a case out. */
    bool is_complete = !whole && !seen.cut_short && !report->ending->stopped;
    GT_EACH(entry *, each, ledger->entries) {
        entry *e = *each;
        if (!e->is_omitted || e->state != PENDING || e->result || !is_complete)
            continue;
        seen.progress |= ledger->adapter->lists_apart;
        e->state = SETTLED;
        e->result = new_case(ledger, GT_SKIPPED, GT_CAUSE_SKIPPED_BY_TEST,
                             "the program left it out of its own run");
    }
    if (!seen.shows_output && !seen.progress && !ledger->any_ran && !ledger->job->filter &&
        !report->ending->stopped)
        seen.shows_output = ledger->whole =
            new_case(ledger, GT_ERROR, GT_CAUSE_NOT_RUN, "the program ran no test");
    if (seen.shows_output) {
        if (!seen.shows_output->output)
            seen.shows_output->output = report->output;
        add_warnings(ledger, seen.shows_output, &transcript->outside.result, report->ending);
    }
    ledger->is_stuck = !seen.progress;
}

static void take_one_case(gt_ledger *ledger, gt_transcript *transcript,
                          const gt_process_report *report)
{
    gt_attempt *attempt = &transcript->outside;
    gt_case *result = &attempt->result;
    /* The program may hold a framework of its own that reports. All of it is this one case. */
    GT_EACH(gt_attempt *, inner, transcript->attempts) {
        int64_t launches = (int64_t)result->launches + (*inner)->result.launches;
        result->launches = launches < INT32_MAX ? (int)launches : INT32_MAX;
        GT_EACH(const gt_finding, finding, (*inner)->result.findings)
            GT_PUSH(ledger->arena, &result->findings, *finding);
    }
    gt_judge_process(ledger->arena, report, attempt);
    if (result->status == GT_PASSED && transcript->flaw)
        result = new_case(ledger, GT_FAILED, GT_CAUSE_CRASH, transcript->flaw);
    result->output = report->output;
    add_warnings(ledger, result, result, report->ending);
    enter_result(ledger, ledger->entries.items[0], result, false);
}

/* Whether the selection names something inside the case, as "a.py::test" does of "a.py". */
static bool is_asked_into(const gt_ledger *ledger, const char *name)
{
    const gt_case_filter *filter = ledger->job->filter;
    bool is_asked = false;
    for (uint32_t i = 0; filter && i < filter->patterns.count; i++)
        is_asked |=
            gt_text_may_match(filter->patterns.items[i],
                              gt_format(ledger->arena, "%s/%s::", filter->target,
                                        gt_unit_case_name(ledger->arena, ledger->job->unit, name)));
    return is_asked;
}

static void take_listing(gt_ledger *ledger, gt_transcript *transcript,
                         const gt_process_report *report)
{
    /* The simulator's findings and budget are a process's, unless a listener marks the cases. */
    ledger->isolates = ledger->job->unit->kind == GT_SIM && ledger->adapter->lists_apart &&
                       !transcript->is_attended;
    GT_EACH(entry *, e, ledger->entries) {
        if ((*e)->state != UNWANTED)
            return;
    }
    /* The case that was asked for may be in a file that could not be loaded. */
    GT_EACH(gt_attempt *, attempt, transcript->attempts) {
        gt_case *result = &(*attempt)->result;
        gt_judge_attempt(ledger->arena, report, *attempt);
        if (gt_case_is_bad(result) && is_asked_into(ledger, result->name)) {
            ledger->whole = result;
            return;
        }
    }
}

void gt_ledger_take(gt_ledger *ledger, gt_transcript *transcript, const gt_process_report *report)
{
    bool was_listing = ledger->is_listing;
    ledger->is_listing = false;
    ledger->processes++;
    if (ledger->adapter->is_one_case) {
        take_one_case(ledger, transcript, report);
        return;
    }
    GT_EACH(const char *, name, transcript->declared)
        find_or_add(ledger, *name);
    GT_EACH(const char *, name, transcript->omitted)
        find_or_add(ledger, *name)->is_omitted = true;
    ledger->has_just_listed = was_listing && transcript->declared.count;
    if (ledger->has_just_listed)
        take_listing(ledger, transcript, report);
    else
        take_cases(ledger, transcript, report);
}

static bool knows_launches(const gt_unit *unit)
{
    return unit->kind == GT_SIM ? gt_unit_is_built(unit) : unit->target->suite != NULL;
}

static void hand_over(const gt_ledger *ledger, gt_arena *arena, const char *root, gt_case *result,
                      const char *name)
{
    gt_job *job = ledger->job;
    const gt_target *target = job->unit->target;
    result->is_whole_target = !name || ledger->adapter->is_one_case;
    if (!result->launches && (!knows_launches(job->unit) || result->status == GT_SKIPPED))
        result->launches = -1;
    if (target->suite && gt_case_is_bad(result) && !result->cause.file) {
        result->cause.file = target->name.at.file;
        result->cause.line = target->name.at.line;
    }
    gt_case *kept = gt_case_copy(arena, result, root);
    kept->target = target->name.text;
    kept->name = result->is_whole_target ? gt_unit_name(job->unit) : gt_arena_strdup(arena, name);
    kept->device = job->device;
    kept->is_selectable = strcmp(kept->name, kept->target) != 0;
    GT_PUSH(arena, &job->cases, kept);
}

void gt_ledger_close(gt_ledger *ledger, gt_arena *arena, const char *root, gt_cause stop_cause)
{
    /* A program that failed or skipped before its first case stands for them all. */
    bool never_began = ledger->whole && !ledger->any_ran;
    bool any_bad = ledger->whole != NULL, any_missed = false;
    GT_EACH(entry *, each, ledger->entries) {
        entry *e = *each;
        if (e->state == UNWANTED || never_began)
            continue;
        any_missed |= !e->result;
        if (!e->result)
            e->result = stop_cause.id
                            ? new_case(ledger, GT_SKIPPED, stop_cause.id, stop_cause.message)
                            : new_case(ledger, GT_SKIPPED, GT_CAUSE_NOT_RUN,
                                       "the program ended before this case");
        any_bad |= gt_case_is_bad(e->result);
        hand_over(ledger, arena, root, e->result, e->name);
    }
    if (any_missed && !any_bad && !stop_cause.id)
        ledger->whole =
            new_case(ledger, GT_FAILED, GT_CAUSE_CRASH, "ended before it had run all its cases");
    if (!ledger->whole && !ledger->job->cases.count && stop_cause.id)
        ledger->whole = new_case(ledger, GT_SKIPPED, stop_cause.id, stop_cause.message);
    if (ledger->whole)
        hand_over(ledger, arena, root, ledger->whole, NULL);
}
