#include "schedule/audit.h"

#include "base/text.h"
#include "config/config.h"
#include "schedule/gpu_code.h"

static gt_totals totals_of(const gt_job *job)
{
    gt_totals totals = {0};
    GT_EACH(gt_case *const, result, job->cases)
        gt_totals_add(&totals, *result);
    return totals;
}

static bool has_failed(const gt_job *job)
{
    gt_totals totals = totals_of(job);
    return totals.of[GT_FAILED] || totals.of[GT_ERROR];
}

/* A job that was stopped, or that the simulator refused, may not have been built in full. */
static bool was_built_in_full(const gt_job *job)
{
    GT_EACH(gt_case *const, result, job->cases) {
        if (gt_text_equal((*result)->cause.id, GT_CAUSE_SIM_UNSUPPORTED) ||
            gt_text_equal((*result)->cause.id, GT_CAUSE_INTERRUPTED))
            return false;
    }
    return !has_failed(job);
}

static void require_gpu_code(gt_arena *arena, const gt_plan *plan, gt_job *job, const char *root)
{
    if (!job->program || !job->program->tree || job->unit->kind == GT_CPU || job->launches > 0 ||
        job->unit->settings->gpu_use & GT_USE_NONE || !was_built_in_full(job))
        return;
    gt_cause cause = gt_gpu_code_missing(arena, plan, job, root);
    if (!cause.id)
        return;
    if (job->cases.count == 1 && job->cases.items[0]->is_whole_target)
        job->cases.count = 0;
    gt_job_add_case(arena, job, gt_unit_name(job->unit), GT_ERROR, cause);
}

/* Whether the selection left in all of a suite's cases, and none of them compared a number. */
static bool compared_nothing(gt_arena *arena, const gt_job *job)
{
    GT_EACH(gt_case *const, result, job->cases) {
        if ((*result)->accuracy)
            return false;
    }
    return !has_failed(job) &&
           (!job->filter || job->cases.count >= gt_unit_known_cases(arena, job->unit).count);
}

static void fail_passes(gt_arena *arena, const gt_job *job)
{
    gt_location at = job->unit->target->name.at;
    gt_cause cause = {GT_CAUSE_NOTHING_COMPARED,
                      "no case of the suite compared a number: each output is empty, or is "
                      "expected to be unwritten or NaN",
                      "check each 'count' and 'expect', and that the reference writes the outputs",
                      at.file, at.line};
    GT_EACH(gt_case *const, each, job->cases) {
        if ((*each)->status != GT_PASSED)
            continue;
        gt_case_record(arena, *each, GT_FACT_ERROR, cause);
        (*each)->is_selectable = false;
    }
}

/* One case may well compare nothing, as with n = 0. So the jobs of a suite on one kind of device,
 * which are adjacent, are judged together. */
static void require_comparisons(gt_arena *arena, const gt_job *first, const gt_job *end)
{
    for (const gt_job *job = first; job < end; job++) {
        if (!compared_nothing(arena, job))
            return;
    }
    for (const gt_job *job = first; job < end; job++)
        fail_passes(arena, job);
}

static bool may_have_kernels(const gt_unit *unit)
{
    if (gt_unit_gpu_use(unit) & GT_USE_NONE)
        return false;
    if (!unit->inputs || unit->target->suite)
        return true;
    GT_EACH(const gt_word, source, unit->inputs->sources) {
        if (gt_config_language(source->text) == GT_CUDA_CXX)
            return true;
    }
    return unit->settings->libs.count > 0;
}

static bool is_excused(const gt_unit *unit, const gt_case *skip)
{
    const gt_case_rule *rule = gt_unit_rule(unit, skip->name);
    return (rule && (rule->skip.text || rule->xfail.text)) ||
           (skip->cause.message && gt_text_starts_with(skip->cause.message, "expected failure"));
}

static void mark_idle(const gt_job *job)
{
    if (job->unit->kind != GT_SIM && job->unit->kind != GT_CUDA)
        return;
    /* Where launches could not be counted, any pass may have had some. */
    bool is_idle = !totals_of(job).of[GT_PASSED] || job->launches == 0;
    bool minds_skips = is_idle && may_have_kernels(job->unit);
    GT_EACH(gt_case *const, each, job->cases) {
        gt_case *result = *each;
        result->is_idle = result->status == GT_PASSED
                              ? is_idle
                              : minds_skips &&
                                    gt_text_equal(result->cause.id, GT_CAUSE_SKIPPED_BY_TEST) &&
                                    !is_excused(job->unit, result);
    }
}

void gt_audit_jobs(gt_arena *arena, gt_plan *plan, const char *root)
{
    const gt_job *last = plan->jobs.items + plan->jobs.count;
    for (const gt_job *first = plan->jobs.items, *end = first; first < last; first = end) {
        while (end < last && end->unit->target == first->unit->target &&
               end->unit->kind == first->unit->kind)
            end++;
        if (first->unit->target->suite)
            require_comparisons(arena, first, end);
    }
    GT_EACH(gt_job, job, plan->jobs) {
        require_gpu_code(arena, plan, job, root);
        mark_idle(job);
    }
}
