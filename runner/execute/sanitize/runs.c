#include "sanitize/runs.h"

#include "adapters/adapter.h"
#include "adapters/process.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "plan/ctest.h"
#include "process/exec.h"
#include "protocol/sim_checks.h"

#include <string.h>

/* Each process creates a CUDA context, which is slow, so the bisection is bounded. */
enum { MAX_HALVINGS = 64 };

typedef struct {
    const char *tool;
    gt_cases cases;
} pass;

struct gt_sanitizer_runs {
    gt_arena *scratch, *arena;
    gt_job *job;
    gt_acceptor *acceptor;
    const char *root;
    bool selects;
    gt_strings source_dirs;
    GT_LIST(pass) due; /* a stack */
    pass current;
    gt_sanitizer_reader *reader;
    int halvings;
    gt_findings unplaced; /* of processes that ran several cases */
    bool is_search_cut, has_tool_error;
};

static gt_strings source_dirs(gt_arena *arena, const gt_inputs *inputs)
{
    gt_strings dirs = {0};
    if (inputs) {
        if (inputs->suite_source)
            gt_strings_add_new(arena, &dirs, gt_path_dir(arena, inputs->suite_source));
        GT_EACH(const gt_word, source, inputs->sources)
            gt_strings_add_new(arena, &dirs, gt_path_dir(arena, source->text));
        GT_EACH(const gt_word, dir, inputs->include_dirs)
            gt_strings_add_new(arena, &dirs, dir->text);
    }
    gt_strings_add_new(arena, &dirs, ".");
    return dirs;
}

static void add_pass(gt_sanitizer_runs *runs, const char *tool, gt_cases cases)
{
    if (cases.count)
        GT_PUSH(runs->scratch, &runs->due, (pass){tool, cases});
}

gt_sanitizer_runs *gt_sanitizer_runs_open(gt_arena *scratch, gt_arena *arena, gt_job *job,
                                          gt_acceptor *acceptor, const char *root)
{
    static const char *const last_first[] = {"synccheck", "initcheck", "racecheck", "memcheck"};
    const gt_adapter *adapter = gt_adapter_for(job);
    gt_sanitizer_runs *runs = gt_arena_alloc(scratch, sizeof *runs);
    *runs = (gt_sanitizer_runs){scratch,
                                arena,
                                job,
                                acceptor,
                                root,
                                adapter->selects,
                                .source_dirs = source_dirs(scratch, job->unit->inputs)};
    gt_cases ran = {0};
    GT_EACH(gt_case *, each, job->cases) {
        const gt_case *result = *each;
        if ((result->status == GT_PASSED || result->status == GT_FAILED) &&
            result->is_whole_target == adapter->is_one_case &&
            !gt_text_equal(result->cause.id, GT_CAUSE_TIMEOUT))
            GT_PUSH(scratch, &ran, *each);
    }
    for (size_t i = 0; i < GT_COUNT(last_first); i++)
        add_pass(runs, last_first[i], ran);
    return runs;
}

/* The name by which the program knows the case. */
static const char *own_name(const gt_sanitizer_runs *runs, const gt_case *result)
{
    const char *variant = runs->job->unit->variant;
    return variant && !runs->job->unit->target->suite ? result->name + strlen(variant) + 1
                                                      : result->name;
}

const char *gt_sanitizer_runs_next(gt_sanitizer_runs *runs, const char **wanted)
{
    *wanted = NULL;
    if (!runs->due.count || runs->has_tool_error)
        return NULL;
    runs->current = runs->due.items[--runs->due.count];
    runs->reader = gt_sanitizer_open(runs->scratch, runs->source_dirs);
    if (runs->selects) {
        gt_buffer names = {0};
        GT_EACH(gt_case *, each, runs->current.cases)
            gt_buffer_printf(&names, "%s\n", own_name(runs, *each));
        *wanted = gt_buffer_finish(&names, runs->scratch);
    }
    return runs->current.tool;
}

void gt_sanitizer_runs_add(gt_sanitizer_runs *runs, const char *bytes, size_t length)
{
    gt_sanitizer_add(runs->reader, bytes, length);
}

static bool has_finding(const gt_case *result, const gt_cause *cause)
{
    gt_fact fact = {.cause = *cause};
    return gt_findings_have(result->findings, &fact) || gt_findings_have(result->accepted, &fact);
}

/* The tools go on after a race or a read of unset memory. Any other error may end the context. */
static gt_site site_of(const gt_finding *finding)
{
    static const char *const harmless[] = {GT_CAUSE_SHARED_RACE, GT_CAUSE_UNINIT_READ, NULL};
    return (gt_site){.stops_device =
                         finding->is_error && !gt_text_is_one_of(finding->cause.id, harmless)};
}

static void attach(gt_sanitizer_runs *runs, gt_case *result, gt_findings findings)
{
    static const char *const checks[] = {GT_CHECK_IDS, NULL};
    GT_EACH(const gt_finding, finding, findings) {
        gt_fact fact = {finding->is_error ? GT_FACT_FINDING : GT_FACT_WARNING,
                        .cause = finding->cause};
        gt_site site = site_of(finding);
        /* The last stands for all that were dropped, so it cannot be accepted. */
        bool is_last = finding - findings.items + 1 >= GT_SANITIZER_MAX_FINDINGS;
        fact.site = gt_text_is_one_of(fact.cause.id, checks) && !is_last ? &site : NULL;
        fact = gt_fact_copy(runs->arena, &fact, runs->root);
        gt_acceptor_judge(runs->acceptor, runs->arena, runs->root, runs->job->device, &fact);
        if (!has_finding(result, &fact.cause))
            gt_case_record_all(runs->arena, result, (gt_facts){&fact, 1, 1});
    }
}

/* By the names of their cases, where a name that comes again is "NAME#2", as in the tracker. */
static gt_map index_attempts(gt_sanitizer_runs *runs, const gt_transcript *transcript)
{
    gt_map attempts = {0}, counts = {0};
    GT_EACH(gt_attempt *const, attempt, transcript->attempts) {
        const char *name = (*attempt)->name;
        int *count = (int *)gt_map_get(&counts, name);
        if (!count) {
            count = gt_arena_alloc(runs->scratch, sizeof *count);
            gt_map_put(runs->scratch, &counts, name, count);
        }
        if (++*count > 1)
            name = gt_format(runs->scratch, "%s#%d", name, *count);
        gt_map_put(runs->scratch, &attempts, name, *attempt);
    }
    return attempts;
}

/* Returns the cases that the process reached, and leaves the rest for another. */
static gt_cases cases_reached(gt_sanitizer_runs *runs, const gt_map *attempts)
{
    if (!runs->selects)
        return runs->current.cases;
    gt_cases reached = {0}, rest = {0};
    GT_EACH(gt_case *, each, runs->current.cases) {
        gt_cases *list = gt_map_get(attempts, own_name(runs, *each)) ? &reached : &rest;
        GT_PUSH(runs->scratch, list, *each);
    }
    add_pass(runs, runs->current.tool, rest);
    return reached;
}

/* Returns false if the cases are to run again, in halves. */
static bool blame(gt_sanitizer_runs *runs, gt_cases reached, gt_findings findings)
{
    if (reached.count == 1 || !findings.count) {
        attach(runs, reached.items[0], findings);
        return true;
    }
    GT_EACH(const gt_finding, finding, findings)
        GT_PUSH(runs->scratch, &runs->unplaced, *finding);
    if (!runs->selects || runs->halvings++ >= MAX_HALVINGS) {
        runs->is_search_cut = true;
        return true;
    }
    uint32_t half = reached.count / 2;
    add_pass(runs, runs->current.tool, (gt_cases){reached.items + half, reached.count - half, 0});
    add_pass(runs, runs->current.tool, (gt_cases){reached.items, half, 0});
    return false;
}

/* A case must also pass under each tool; otherwise the tool has not checked all of it. */
static void record_try(gt_sanitizer_runs *runs, gt_case *result, gt_facts facts, const char *output)
{
    gt_outcome outcome = gt_outcome_of(runs->scratch, facts);
    if (result->status != GT_PASSED || outcome.status == GT_PASSED)
        return;
    gt_cause cause = outcome.cause;
    gt_case_record(
        runs->arena, result, gt_fact_kind_of(outcome.status),
        (gt_cause){gt_arena_strdup(runs->arena, cause.id),
                   gt_format(runs->arena, "under compute-sanitizer's %s: %s", runs->current.tool,
                             cause.message ? cause.message : cause.id),
                   gt_arena_strdup(runs->arena, cause.hint),
                   gt_arena_strdup(runs->arena, cause.file), cause.line});
    result->output = gt_arena_strdup(runs->arena, output);
}

/* For a process that is one case. The tool exits with its own status, and reports the program's
 * only in its output. */
static void judge_process(gt_sanitizer_runs *runs, gt_sanitizer_report said,
                          gt_transcript *transcript, const gt_process_report *report)
{
    if (!said.saw_cuda)
        return;
    gt_facts facts = gt_process_as_one_case(runs->scratch, transcript, report)->facts;
    const gt_ctest *test = runs->job->unit->test;
    bool ignores_status = test && (test->will_fail || test->pass_patterns.count);
    if (said.program_crashed)
        gt_facts_add(runs->scratch, &facts, GT_FACT_FAILURE,
                     (gt_cause){GT_CAUSE_CRASH, .message = "it crashed"});
    else if (said.program_failed && !ignores_status && !gt_facts_find(facts, GT_FACT_SKIP))
        gt_facts_add(runs->scratch, &facts, GT_FACT_EXIT_STATUS,
                     (gt_cause){GT_CAUSE_ASSERTION, .message = "its exit status was not 0"});
    record_try(runs, runs->current.cases.items[0], facts, report->output);
}

/* Returns false if one of them never began. */
static bool judge_cases(gt_sanitizer_runs *runs, gt_cases cases, const gt_map *attempts,
                        const char *output)
{
    bool all_began = true;
    GT_EACH(gt_case *, each, cases) {
        const gt_attempt *attempt = gt_map_get(attempts, own_name(runs, *each));
        all_began &= attempt != NULL;
        /* The tool does not pass on the signal that a test may expect to end with. */
        if (attempt && (attempt->stated.count || !attempt->expects_end))
            record_try(runs, *each, attempt->facts, output);
    }
    return all_began;
}

/* A tool that cannot start programs also reports no CUDA calls, and exits with 0. So that claim is
 * checked against the first run. */
static const char *check_no_cuda_claim(gt_sanitizer_report said, gt_cases cases)
{
    GT_EACH(gt_case *, each, cases) {
        if ((*each)->status != GT_PASSED)
            continue;
        if ((*each)->launches > 0)
            return "it saw no CUDA call, although the first run launched kernels";
        if ((*each)->launches < 0 && (said.program_crashed || said.lost_exit_code))
            return "the program crashed or never started; see whether the tool can run any program";
    }
    return NULL;
}

/* Gives the cases what the process showed. Returns why the tool has not checked them, or NULL. */
static const char *judge(gt_sanitizer_runs *runs, gt_sanitizer_report said,
                         gt_transcript *transcript, const gt_process_report *report)
{
    gt_map attempts = index_attempts(runs, transcript);
    gt_cases reached = cases_reached(runs, &attempts);
    bool is_final = reached.count && blame(runs, reached, said.findings);
    if (report->ending->timed_out || report->ending->start_error)
        return gt_ending_describe(runs->scratch, report->ending);
    if (said.tool_error || !reached.count)
        return said.tool_error ? said.tool_error : "the program ran no case";
    if (!is_final)
        return NULL;
    /* Patterns for the program's output would also match the tool's own lines. */
    gt_process_report own = *report;
    own.faults = (gt_output_faults){0};
    if (gt_adapter_for(runs->job)->is_one_case) {
        judge_process(runs, said, transcript, &own);
    } else {
        gt_facts outside = gt_process_conclude(runs->scratch, transcript, &own).outside;
        if (!judge_cases(runs, reached, &attempts, report->output))
            return "the program ended before it had run all its cases";
        if (gt_facts_have_failure(outside) && !said.has_error)
            return gt_outcome_of(runs->scratch, outside).cause.message;
    }
    return said.saw_cuda ? NULL : check_no_cuda_claim(said, reached);
}

static void give_up(gt_sanitizer_runs *runs, const char *why, const gt_process_report *report)
{
    gt_cause cause = {report->ending->timed_out ? GT_CAUSE_TIMEOUT : GT_CAUSE_NOT_RUN,
                      .message =
                          gt_format(runs->arena, "compute-sanitizer's %s could not check it: %s",
                                    runs->current.tool, why)};
    gt_job_add_case(runs->arena, runs->job,
                    gt_unit_case_name(runs->arena, runs->job->unit, "compute-sanitizer"), GT_ERROR,
                    cause)
        ->output = gt_arena_strdup(runs->arena, report->output);
    runs->has_tool_error = true;
}

void gt_sanitizer_runs_take(gt_sanitizer_runs *runs, gt_transcript *transcript,
                            const gt_process_report *report)
{
    gt_sanitizer_report said = gt_sanitizer_close(runs->reader);
    runs->reader = NULL;
    if (report->ending->stopped) {
        add_pass(runs, runs->current.tool, runs->current.cases);
        return;
    }
    const char *tool_error = judge(runs, said, transcript, report);
    if (tool_error) {
        give_up(runs, tool_error, report);
        add_pass(runs, runs->current.tool, runs->current.cases);
    }
}

static bool was_placed(const gt_sanitizer_runs *runs, const gt_cause *cause)
{
    GT_EACH(gt_case *const, each, runs->job->cases) {
        if (has_finding(*each, cause))
            return true;
    }
    return false;
}

/* A finding that no single case reproduced goes to the whole target. A warning gets no case of its
 * own. */
static void attach_unplaced(gt_sanitizer_runs *runs)
{
    gt_findings left = {0};
    bool any_error = false;
    GT_EACH(const gt_finding, finding, runs->unplaced) {
        if (!runs->is_search_cut && was_placed(runs, &finding->cause))
            continue;
        GT_PUSH(runs->scratch, &left, *finding);
        any_error |= finding->is_error;
    }
    if (any_error)
        attach(runs,
               gt_job_add_case(runs->arena, runs->job, gt_unit_name(runs->job->unit), GT_PASSED,
                               (gt_cause){0}),
               left);
    else if (left.count)
        attach(runs, runs->job->cases.items[0], left);
}

void gt_sanitizer_runs_close(gt_sanitizer_runs *runs, gt_cause stop_cause)
{
    if (runs->reader) { /* its process could not be started */
        gt_sanitizer_close(runs->reader);
        add_pass(runs, runs->current.tool, runs->current.cases);
    }
    attach_unplaced(runs);
    if (!stop_cause.id)
        stop_cause = (gt_cause){GT_CAUSE_NOT_RUN, .message = "compute-sanitizer did not check it"};
    GT_EACH(const pass, missed, runs->due) {
        GT_EACH(gt_case *const, each, missed->cases) {
            if ((*each)->status == GT_PASSED)
                gt_case_record(runs->arena, *each, GT_FACT_SKIP, stop_cause);
        }
    }
}
