#include "results/results.h"

#include "base/path.h"
#include "base/text.h"

#include <string.h>

const char *const gt_status_names[GT_STATUSES] = {"passed", "failed", "error", "skipped"};

gt_status gt_status_parse(const char *name)
{
    gt_status status = 0;
    while (status < GT_STATUSES && !gt_text_equal(name, gt_status_names[status]))
        status++;
    return status;
}

void gt_totals_add(gt_totals *totals, const gt_case *counted)
{
    totals->of[counted->status]++;
    totals->all++;
    totals->flaky += counted->flaky;
    totals->seconds += counted->seconds;
}

static bool leaves_cases_out(const char *partial)
{
    return partial && strcmp(partial, GT_COVERAGE_IS_OFF) != 0;
}

bool gt_results_have_every_case(const gt_results *results)
{
    GT_EACH(gt_case *const, each, results->cases) {
        if (gt_case_is_gap(*each))
            return false;
    }
    GT_EACH(const gt_origin, origin, results->origins) {
        if (leaves_cases_out(origin->partial))
            return false;
    }
    return !results->interrupted && !results->unaffected && results->shard.count <= 1 &&
           !leaves_cases_out(results->partial);
}

gt_totals gt_results_totals(const gt_results *results)
{
    gt_totals totals = {0};
    GT_EACH(gt_case *const, each, results->cases) {
        if (!gt_case_is_check(*each))
            gt_totals_add(&totals, *each);
    }
    return totals;
}

const char *const gt_change_names[GT_CHANGES] = {NULL,    "newly-failed", "newly-skipped",
                                                 "fixed", "slower",       "new"};

gt_case_change gt_change_parse(const char *name)
{
    for (gt_case_change change = GT_NEWLY_FAILED; change < GT_CHANGES; change++) {
        if (gt_text_equal(name, gt_change_names[change]))
            return change;
    }
    return GT_UNCHANGED;
}

gt_origin gt_results_origin(const gt_results *results)
{
    return (gt_origin){
        .platform = results->platform,
        .shard = results->shard,
        .requirements = results->requirements,
        .names = results->names,
        .seed = results->seed,
        .seconds = results->seconds,
        .interrupted = results->interrupted,
        .aborted = results->aborted,
        .partial = results->partial,
        .unaffected = results->unaffected,
        .changed_partial = results->coverage.changed.partial,
        .coverage_problem = results->coverage.problem,
    };
}

static const char *copy_path(gt_arena *arena, const char *path, const char *root)
{
    const char *file = path && *path ? gt_path_join(arena, ".", path) : NULL;
    const char *inside = file ? gt_path_inside(root, file) : NULL;
    return inside ? inside : file;
}

static const gt_site *copy_site(gt_arena *arena, const gt_site *site, const char *root)
{
    if (!site)
        return NULL;
    gt_site *copy = gt_arena_alloc(arena, sizeof *copy);
    *copy = *site;
    copy->kernel = gt_arena_strdup(arena, site->kernel);
    copy->code = gt_arena_strdup(arena, site->code);
    copy->other_file = copy_path(arena, site->other_file, root);
    copy->other_code = gt_arena_strdup(arena, site->other_code);
    copy->context = gt_arena_strdup(arena, site->context);
    copy->other_context = gt_arena_strdup(arena, site->other_context);
    return copy;
}

/* A finding names its other places from the folder that the test ran in, which may be any. */
static const char *copy_message(gt_arena *arena, const gt_fact *fact, const char *root)
{
    const char *message = fact->cause.message;
    return message && fact->site && gt_path_is_absolute(root)
               ? gt_text_replace(arena, message, gt_format(arena, " at %s/", root), " at ")
               : gt_arena_strdup(arena, message);
}

gt_fact gt_fact_copy(gt_arena *arena, const gt_fact *fact, const char *root)
{
    const gt_cause *cause = &fact->cause;
    return (gt_fact){fact->kind,
                     fact->step,
                     {gt_arena_strdup(arena, cause->id), copy_message(arena, fact, root),
                      gt_arena_strdup(arena, cause->hint), copy_path(arena, cause->file, root),
                      cause->line},
                     copy_site(arena, fact->site, root)};
}

/* The facts that give a case the result that it was made with. */
static gt_facts implied_facts(gt_arena *arena, const gt_case *tested)
{
    gt_facts facts = {0};
    if (tested->flaky && gt_case_is_bad(tested)) {
        gt_facts_add(arena, &facts, GT_FACT_UNSTEADY, (gt_cause){0});
    } else if (tested->flaky) {
        gt_facts_add(arena, &facts, GT_FACT_FAILURE, (gt_cause){.id = GT_CAUSE_ASSERTION});
        gt_facts_add(arena, &facts, GT_FACT_RETRY, (gt_cause){.message = "on a retry"});
    }
    gt_facts_add(arena, &facts, gt_fact_kind_of(tested->status), tested->cause);
    GT_EACH(const gt_finding, finding, tested->findings) {
        bool counts = finding->is_error && gt_case_is_bad(tested);
        bool leads = gt_text_equal(finding->cause.id, tested->cause.id) &&
                     finding->cause.line == tested->cause.line;
        bool is_deeper = counts && gt_cause_is_deeper(finding->cause.id, tested->cause.id);
        /* A deeper finding that did not lead came from a later launch. */
        GT_PUSH(arena, &facts,
                (gt_fact){counts ? GT_FACT_FINDING : GT_FACT_WARNING, .cause = finding->cause,
                          .site = finding->site,
                          .step = leads       ? 1
                                  : is_deeper ? 2
                                              : 0});
    }
    GT_EACH(const gt_finding, finding, tested->accepted)
        GT_PUSH(arena, &facts,
                (gt_fact){finding->is_error ? GT_FACT_ACCEPTED : GT_FACT_ACCEPTED_WARNING,
                          .cause = finding->cause, .site = finding->site});
    return facts;
}

static void judge(gt_arena *arena, gt_case *tested)
{
    gt_outcome outcome = gt_outcome_of(arena, tested->facts);
    tested->status = outcome.status;
    tested->cause = outcome.cause;
    tested->findings = outcome.findings;
    tested->accepted = outcome.accepted;
    tested->flaky = outcome.flaky;
}

void gt_case_record_all(gt_arena *arena, gt_case *tested, gt_facts facts)
{
    if (!tested->facts.count)
        tested->facts = implied_facts(arena, tested);
    gt_facts_add_all(arena, &tested->facts, facts);
    judge(arena, tested);
}

void gt_case_record(gt_arena *arena, gt_case *tested, gt_fact_kind kind, gt_cause cause)
{
    gt_case_record_all(arena, tested, (gt_facts){&(gt_fact){kind, .cause = cause}, 1, 1});
}

const char *const gt_engine_names[GT_ENGINES] = {NULL, "ptx", "source"};

gt_engine gt_engine_parse(const char *name)
{
    for (gt_engine engine = GT_ENGINE_PTX; engine < GT_ENGINES; engine++) {
        if (gt_text_equal(name, gt_engine_names[engine]))
            return engine;
    }
    return GT_ENGINE_UNKNOWN;
}

gt_case *gt_case_copy(gt_arena *arena, const gt_case *original, const char *root)
{
    gt_case *copy = gt_arena_alloc(arena, sizeof *copy);
    *copy = *original;
    uint32_t count = original->facts.count;
    copy->facts = (gt_facts){gt_arena_alloc(arena, count * sizeof(gt_fact)), count, count};
    for (uint32_t i = 0; i < count; i++)
        copy->facts.items[i] = gt_fact_copy(arena, &original->facts.items[i], root);
    judge(arena, copy);
    if (original->accuracy)
        copy->accuracy = memcpy(gt_arena_alloc(arena, sizeof *copy->accuracy), original->accuracy,
                                sizeof *copy->accuracy);
    copy->engine_reason = gt_arena_strdup(arena, original->engine_reason);
    bool has_output = original->output && *original->output;
    copy->output = has_output ? gt_arena_strdup(arena, original->output) : NULL;
    return copy;
}

const char *gt_case_full_name(gt_arena *arena, const gt_case *tested)
{
    if (strcmp(tested->target, tested->name) == 0)
        return tested->target;
    return gt_format(arena, "%s/%s", tested->target, tested->name);
}

gt_strings gt_case_whole_names(gt_arena *arena, const gt_case *tested)
{
    gt_strings names = {0};
    gt_strings_add(arena, &names, tested->target);
    for (const char *slash = strchr(tested->name, '/'); slash; slash = strchr(slash + 1, '/'))
        gt_strings_add(arena, &names,
                       gt_arena_strndup(arena, tested->name, (size_t)(slash - tested->name)));
    return names;
}

bool gt_case_was_reached(const gt_case *tested)
{
    return tested->status != GT_SKIPPED || !(gt_text_equal(tested->cause.id, GT_CAUSE_NOT_RUN) ||
                                             gt_text_equal(tested->cause.id, GT_CAUSE_INTERRUPTED));
}

bool gt_case_is_check(const gt_case *tested)
{
    return strcmp(tested->target, GT_CHECKS_TARGET) == 0;
}

bool gt_case_is_gap(const gt_case *tested)
{
    return gt_case_is_check(tested) &&
           (gt_text_equal(tested->cause.id, GT_CAUSE_REPORT_MISSING) ||
            gt_text_equal(tested->cause.id, GT_CAUSE_REPORT_UNFINISHED));
}

size_t gt_results_group_end(const gt_results *results, size_t first)
{
    gt_case *const *cases = results->cases.items;
    size_t end = first + 1;
    while (end < results->cases.count && strcmp(cases[end]->target, cases[first]->target) == 0 &&
           strcmp(cases[end]->device, cases[first]->device) == 0 &&
           gt_text_equal(cases[end]->platform, cases[first]->platform))
        end++;
    return end;
}

bool gt_case_is_on(const gt_case *tested, const gt_device *column)
{
    return strcmp(tested->device, column->id) == 0 &&
           (!tested->platform || !column->platform ||
            strcmp(tested->platform, column->platform) == 0);
}

const char *gt_column_label(gt_arena *arena, const char *platform, const char *device)
{
    return platform ? gt_format(arena, "%s/%s", platform, device) : device;
}

bool gt_device_is_named(const char *id, const char *name)
{
    return strcmp(id, name) == 0 || (strcmp(name, "cuda") == 0 && gt_text_starts_with(id, "cuda:"));
}

const char *gt_device_folder(gt_arena *arena, const char *id)
{
    return gt_text_replace(arena, id, ":", "-");
}

static int rank_of(const char *device)
{
    static const char *const kinds[] = {"cpu", "sim", "cuda", "hidden"};
    int rank = 0;
    while (rank < (int)GT_COUNT(kinds) && !gt_device_is_named(device, kinds[rank]))
        rank++;
    return rank;
}

int gt_device_compare(const char *a, const char *b)
{
    int order = rank_of(a) - rank_of(b);
    /* By length, so that cuda:9 comes before cuda:10. */
    order = order ? order : (int)strlen(a) - (int)strlen(b);
    return order ? order : strcmp(a, b);
}
