/* Accounts for the work of tasks that did not finish, so that their merge has no gap. */
#include "base/text.h"
#include "platform/fs.h"
#include "process/capture.h"
#include "slurm/array.h"

#include <string.h>

typedef struct {
    gt_arena *arena;
    const gt_results *own;
    const gt_plan *plan;
    const gt_split *split;
    gt_shard shard;
    gt_case loss; /* the model for each lost case */
} account;

static const char *hint_for(const gt_slurm_task *task, bool has_log)
{
    if (gt_text_equal(task->state, "TIMEOUT"))
        return "raise 'slurm.time', or 'slurm.shards'";
    if (gt_text_equal(task->state, "OUT_OF_MEMORY"))
        return "ask for more, with --mem in 'slurm.args'";
    return has_log || gt_text_equal(task->state, "CANCELLED")
               ? NULL
               : "it left no log: the nodes must see the project and gputest at the same paths";
}

static gt_case describe_loss(const gt_array *array, uint32_t index, const gt_results *own)
{
    if (own->interrupted)
        return (gt_case){.cause = {GT_CAUSE_INTERRUPTED, .message = "the run was interrupted"},
                         .status = GT_SKIPPED};
    const gt_slurm_task *task = &array->tasks.items[index - 1];
    const char *log = gt_array_task_log(array, index);
    bool has_log = gt_fs_is_file(log);
    const char *message =
        gt_format(array->arena, "Slurm task %s_%u %s, without finishing its tests", array->job,
                  index, gt_queue_describe_end(task));
    return (gt_case){.cause = {GT_CAUSE_TASK_LOST, message, .hint = hint_for(task, has_log)},
                     .output = has_log ? gt_capture_file(array->arena, log) : NULL,
                     .status = GT_ERROR};
}

static bool is_in_shard(const account *a, const gt_job *job)
{
    return gt_split_shard_of(a->split, job->unit) == a->shard.index;
}

static void add_case(const account *a, gt_results *results, const gt_job *job, const char *name,
                     gt_case model)
{
    gt_case *added = memcpy(gt_arena_alloc(a->arena, sizeof *added), &model, sizeof *added);
    added->target = job->unit->target->name.text;
    added->name = name;
    added->device = job->device;
    added->platform = a->own->platform;
    added->launches = -1;
    added->is_whole_target = true;
    added->is_selectable = name == job->unit->variant;
    GT_PUSH(a->arena, &results->cases, added);
    GT_EACH(const gt_device, known, results->devices) {
        if (strcmp(known->id, job->device) == 0)
            return;
    }
    /* What this machine knows of GPUs does not hold for the node. */
    gt_device column = {job->device, .platform = a->own->platform};
    if (gt_device_is_named(job->device, "cuda"))
        column.absence = model.cause;
    GT_PUSH(a->arena, &results->devices, column);
}

static gt_report *placeholder_report(const account *a, const char *dir)
{
    gt_report *report = gt_arena_alloc(a->arena, sizeof *report);
    *report = (gt_report){dir, *a->own, {0}};
    gt_results *results = &report->results;
    results->shard = a->shard;
    results->interrupted = false;
    results->machine.count = results->devices.count = results->devices.capacity = 0;
    results->cases = (gt_cases){0};
    gt_origin origin = gt_results_origin(results);
    GT_PUSH(a->arena, &results->origins, origin);
    GT_EACH(const gt_job, job, a->plan->jobs) {
        /* What could not be built would not have run there either. */
        bool is_settled = gt_unit_is_built(job->unit) && !job->program && job->cases.count &&
                          (!job->wants_build || gt_case_is_bad(job->cases.items[0]));
        if (is_in_shard(a, job))
            add_case(a, results, job, gt_unit_name(job->unit),
                     is_settled ? *job->cases.items[0] : a->loss);
    }
    return report;
}

/* Slurm's signal reaches the tests too, so one may have died of it before its task could stop it.
 */
static bool was_cut_off(const gt_case *result)
{
    return gt_text_equal(result->cause.id, GT_CAUSE_INTERRUPTED) ||
           (gt_text_equal(result->cause.id, GT_CAUSE_CRASH) && result->cause.message &&
            strstr(result->cause.message, "SIGTERM"));
}

/* Keeps what it had finished. */
static void settle_unfinished(const account *a, gt_results *results)
{
    bool has_loss = false;
    GT_EACH(gt_case *, each, results->cases) {
        if (!was_cut_off(*each))
            continue;
        (*each)->status = a->loss.status;
        (*each)->cause = a->loss.cause;
        has_loss = true;
    }
    results->origins.items[0].interrupted = a->own->interrupted;
    for (uint32_t i = 0; i < a->plan->jobs.count && !has_loss && !a->own->interrupted; i++) {
        const gt_job *job = &a->plan->jobs.items[i];
        has_loss = is_in_shard(a, job);
        if (has_loss)
            add_case(a, results, job,
                     gt_format(a->arena, "the end of shard %d/%d", a->shard.index, a->shard.count),
                     a->loss);
    }
}

gt_reports gt_array_reports(const gt_array *array, const gt_results *own, const gt_plan *plan,
                            const gt_split *split)
{
    gt_reports reports = {0};
    for (uint32_t index = 1; index <= array->tasks.count; index++) {
        gt_report *report = array->tasks.items[index - 1].report;
        if (!gt_queue_is_finished(&array->tasks.items[index - 1])) {
            account a = {array->arena,
                         own,
                         plan,
                         split,
                         {(int)index, (int)array->tasks.count, split->fingerprint},
                         describe_loss(array, index, own)};
            if (report) {
                settle_unfinished(&a, &report->results);
            } else {
                report = placeholder_report(&a, gt_array_task_dir(array, array->arena, index));
                report->results.origins.items[0].interrupted = own->interrupted;
            }
        }
        GT_PUSH(array->arena, &reports, report);
    }
    return reports;
}
