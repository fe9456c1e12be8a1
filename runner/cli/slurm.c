/* `gputest run --slurm`, once all is built: a job array does the running, and this merges. */
#include "base/path.h"
#include "base/text.h"
#include "cli/run.h"
#include "merge/merge.h"
#include "platform/system.h"
#include "slurm/array.h"

enum { USUAL_SHARDS = 4 };

/* A job that is skipped because this machine lacks a GPU or a framework may still run on a node. */
static bool may_run(const gt_job *job)
{
    return !gt_unit_is_built(job->unit) || !job->cases.count || job->program ||
           (job->wants_build && !gt_case_is_bad(job->cases.items[0]));
}

bool gt_run_has_work(const gt_run *r)
{
    bool found = false;
    GT_EACH(const gt_job, job, r->plan->jobs)
        found |= may_run(job);
    return found && !gt_supervisor_interrupted(r->supervisor);
}

static bool needs_gpu(const gt_run *r)
{
    GT_EACH(const gt_job, job, r->plan->jobs) {
        if (may_run(job) && gt_unit_needs_gpu(r->plan->config, job->unit))
            return true;
    }
    return false;
}

static gt_array_request describe_array(const gt_run *r)
{
    const gt_options *options = r->options;
    const gt_slurm_rule *rule = &r->project->config->slurm;
    int most = rule->shards.given ? rule->shards.value : USUAL_SHARDS;
    int pieces = gt_split_count_pieces(r->project->request.chosen);
    gt_array_request request = {rule, pieces < most ? pieces : most, needs_gpu(r),
                                .work_dir = r->project->start_dir};
    GT_STRINGS_ADD(r->arena, &request.command, gt_system_program(r->arena),
                   options->command == GT_COMMAND_SELFTEST ? "selftest" : "run", "--no-build");
    request.arguments = options->given;
    return request;
}

static gt_cases cases_of(gt_arena *arena, const gt_unit *unit, gt_cases all)
{
    gt_cases own = {0};
    GT_EACH(gt_case *const, each, all) {
        const gt_case *c = *each;
        if (gt_text_equal(c->target, unit->target->name.text) &&
            gt_device_is_named(c->device, gt_device_kind_names[unit->kind]) &&
            (!unit->variant || gt_text_equal(c->name, unit->variant)))
            GT_PUSH(arena, &own, *each);
    }
    return own;
}

/* So that --failed and the order of the next run know what the tasks found. */
static bool save_history(const gt_run *r, const gt_array *array)
{
    for (uint32_t index = 1; index <= array->tasks.count; index++)
        gt_history_load_more(
            r->project->history,
            gt_path_join(r->arena, gt_array_task_dir(array, r->arena, index), GT_TASK_HISTORY));
    gt_cases lost = {0};
    GT_EACH(gt_case *const, each, r->results.cases) {
        if (gt_text_equal((*each)->cause.id, GT_CAUSE_TASK_LOST))
            GT_PUSH(r->arena, &lost, *each);
    }
    GT_EACH(const gt_job, job, r->plan->jobs)
        gt_history_update(r->project->history, job->unit, cases_of(r->arena, job->unit, lost),
                          true);
    return gt_history_save(r->project->history, GT_HISTORY_FILE, r->err);
}

int gt_run_on_slurm(gt_run *r)
{
    gt_array_request request = describe_array(r);
    gt_array array = {r->arena, r->supervisor, r->listener,
                      .dir = gt_path_join(r->arena, r->project->root, GT_SLURM_DIR)};
    gt_split split;
    if (!gt_project_split(r->arena, r->options, r->project, request.count, &split, r->err) ||
        !gt_array_submit(&array, request, r->err))
        return GT_EXIT_USAGE;
    const char *notice =
        gt_format(r->arena, "submitted Slurm job %s, of %d task%s; the logs are in %s", array.job,
                  request.count, gt_text_plural((size_t)request.count),
                  gt_project_path(r->arena, r->project, GT_SLURM_DIR));
    gt_emit(r->listener, (gt_event){GT_EVENT_NOTICE, .text = notice});
    gt_array_watch(&array);

    r->results.interrupted = gt_supervisor_interrupted(r->supervisor);
    const gt_results own = r->results;
    gt_reports reports = gt_array_reports(&array, &own, r->plan, &split);
    if (!gt_merge(r->arena, reports, (gt_strings){0}, &r->results, r->err))
        return GT_EXIT_USAGE;
    r->results.interrupted = own.interrupted;
    r->results.seconds = gt_system_now() - r->started;
    r->results.rerun = own.rerun;
    gt_secrets_mask_results(r->arena, r->secrets, &r->results);
    gt_verdict_judge_gate(&r->results);
    gt_run_compare(r);
    gt_verdict verdict =
        gt_run_write(r, gt_merge_judge(r->arena, &r->results, (gt_strings){0}, r->err));
    if (!gt_run_record(r) || !save_history(r, &array))
        verdict = (gt_verdict){GT_EXIT_USAGE, NULL};
    return gt_run_conclude(r, verdict);
}
