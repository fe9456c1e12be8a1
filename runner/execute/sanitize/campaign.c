#include "sanitize/campaign.h"

#include "adapters/adapter.h"
#include "base/map.h"
#include "base/path.h"
#include "base/text.h"
#include "process/exec.h"

#include <string.h>

/* A process costs a context, so the search for cases to blame has an end. */
enum { MOST_HALVINGS = 64 };

typedef struct {
    const char *tool;
    gt_cases cases;
} pass;

struct gt_campaign {
    gt_arena *scratch, *arena;
    gt_job *job;
    bool selects;
    gt_strings source_dirs;
    GT_LIST(pass) due; /* a stack */
    pass current;
    gt_sanitizer_reader *reader;
    int halvings;
    gt_findings unplaced; /* of processes that ran several cases */
    bool is_search_cut, has_trouble;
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

static void add_pass(gt_campaign *c, const char *tool, gt_cases cases)
{
    if (cases.count)
        GT_PUSH(c->scratch, &c->due, (pass){tool, cases});
}

gt_campaign *gt_campaign_open(gt_arena *scratch, gt_arena *arena, gt_job *job)
{
    static const char *const last_first[] = {"synccheck", "initcheck", "racecheck", "memcheck"};
    const gt_adapter *adapter = gt_adapter_for(job);
    gt_campaign *c = gt_arena_alloc(scratch, sizeof *c);
    *c = (gt_campaign){scratch, arena, job, adapter->selects,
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
        add_pass(c, last_first[i], ran);
    return c;
}

/* The name by which the program knows the case. */
static const char *own_name(const gt_campaign *c, const gt_case *result)
{
    const char *variant = c->job->unit->variant;
    return variant && !c->job->unit->target->suite ? result->name + strlen(variant) + 1
                                                   : result->name;
}

const char *gt_campaign_next(gt_campaign *c, const char **wanted)
{
    *wanted = NULL;
    if (!c->due.count || c->has_trouble)
        return NULL;
    c->current = c->due.items[--c->due.count];
    c->reader = gt_sanitizer_open(c->scratch, c->source_dirs);
    if (c->selects) {
        gt_buffer names = {0};
        GT_EACH(gt_case *, each, c->current.cases)
            gt_buffer_printf(&names, "%s\n", own_name(c, *each));
        *wanted = gt_buffer_finish(&names, c->scratch);
    }
    return c->current.tool;
}

void gt_campaign_add(gt_campaign *c, const char *bytes, size_t length)
{
    gt_sanitizer_add(c->reader, bytes, length);
}

static bool is_among(gt_findings findings, const gt_cause *cause)
{
    GT_EACH(const gt_finding, finding, findings) {
        if (strcmp(finding->cause.id, cause->id) == 0 && finding->cause.line == cause->line &&
            gt_text_equal(finding->cause.file, cause->file))
            return true;
    }
    return false;
}

static void attach(gt_campaign *c, gt_case *result, gt_findings findings)
{
    GT_EACH(const gt_finding, finding, findings) {
        gt_finding kept = *finding;
        kept.cause.message = gt_arena_strdup(c->arena, kept.cause.message);
        kept.cause.file = gt_arena_strdup(c->arena, kept.cause.file);
        if (!is_among(result->findings, &kept.cause))
            gt_case_record(c->arena, result, kept.is_error ? GT_FACT_FINDING : GT_FACT_WARNING,
                           kept.cause);
    }
}

/* Returns the cases that the process reached, and leaves the rest for another. */
static gt_cases cases_reached(gt_campaign *c, const gt_transcript *transcript)
{
    if (!c->selects)
        return c->current.cases;
    gt_map begun = {0};
    gt_cases reached = {0}, rest = {0};
    GT_EACH(gt_attempt *const, attempt, transcript->attempts)
        gt_map_put(c->scratch, &begun, (*attempt)->name, *attempt);
    GT_EACH(gt_case *, each, c->current.cases) {
        gt_cases *list = gt_map_get(&begun, own_name(c, *each)) ? &reached : &rest;
        GT_PUSH(c->scratch, list, *each);
    }
    add_pass(c, c->current.tool, rest);
    return reached;
}

static void blame(gt_campaign *c, gt_cases reached, gt_findings findings)
{
    if (reached.count == 1 || !findings.count) {
        attach(c, reached.items[0], findings);
        return;
    }
    GT_EACH(const gt_finding, finding, findings)
        GT_PUSH(c->scratch, &c->unplaced, *finding);
    if (c->selects && c->halvings++ < MOST_HALVINGS) {
        uint32_t half = reached.count / 2;
        add_pass(c, c->current.tool, (gt_cases){reached.items + half, reached.count - half, 0});
        add_pass(c, c->current.tool, (gt_cases){reached.items, half, 0});
    } else {
        c->is_search_cut = true;
    }
}

static void give_up(gt_campaign *c, const char *why, const gt_process_report *report)
{
    gt_cause cause = {report->ending->timed_out ? GT_CAUSE_TIMEOUT : GT_CAUSE_NOT_RUN,
                      .message =
                          gt_format(c->arena, "compute-sanitizer's %s could not check it: %s",
                                    c->current.tool, why)};
    gt_job_add_case(c->arena, c->job,
                    gt_unit_case_name(c->arena, c->job->unit, "compute-sanitizer"), GT_ERROR, cause)
        ->output = gt_arena_strdup(c->arena, report->output);
    c->has_trouble = true;
}

void gt_campaign_take(gt_campaign *c, const gt_transcript *transcript,
                      const gt_process_report *report)
{
    gt_sanitizer_report said = gt_sanitizer_close(c->reader);
    c->reader = NULL;
    if (report->ending->stopped) {
        add_pass(c, c->current.tool, c->current.cases);
        return;
    }
    gt_cases reached = cases_reached(c, transcript);
    if (reached.count)
        blame(c, reached, said.findings);
    if (report->ending->timed_out || report->ending->start_error)
        give_up(c, gt_ending_describe(c->scratch, report->ending), report);
    else if (said.trouble || !reached.count)
        give_up(c, said.trouble ? said.trouble : "the program ran no case", report);
    if (c->has_trouble)
        add_pass(c, c->current.tool, c->current.cases);
}

static bool was_placed(const gt_campaign *c, const gt_cause *cause)
{
    GT_EACH(gt_case *const, each, c->job->cases) {
        if (is_among((*each)->findings, cause))
            return true;
    }
    return false;
}

/* What no single case repeated is the whole target's. A mere warning gets no case of its own. */
static void attach_unplaced(gt_campaign *c)
{
    gt_findings left = {0};
    bool any_error = false;
    GT_EACH(const gt_finding, finding, c->unplaced) {
        if (!c->is_search_cut && was_placed(c, &finding->cause))
            continue;
        GT_PUSH(c->scratch, &left, *finding);
        any_error |= finding->is_error;
    }
    if (any_error)
        attach(
            c,
            gt_job_add_case(c->arena, c->job, gt_unit_name(c->job->unit), GT_PASSED, (gt_cause){0}),
            left);
    else if (left.count)
        attach(c, c->job->cases.items[0], left);
}

void gt_campaign_close(gt_campaign *c, gt_cause stop_cause)
{
    if (c->reader) { /* its process could not be started */
        gt_sanitizer_close(c->reader);
        add_pass(c, c->current.tool, c->current.cases);
    }
    attach_unplaced(c);
    if (!stop_cause.id)
        stop_cause = (gt_cause){GT_CAUSE_NOT_RUN, .message = "compute-sanitizer did not check it"};
    GT_EACH(const pass, missed, c->due) {
        GT_EACH(gt_case *const, each, missed->cases) {
            if ((*each)->status == GT_PASSED)
                gt_case_record(c->arena, *each, GT_FACT_SKIP, stop_cause);
        }
    }
}
