#include "plan/parts.h"
#include "schedule/run.h"

#include <stdlib.h>

/* What the parts of a split job share. */
typedef struct {
    size_t unfinished;
    gt_gpu_use use;
} split_state;

typedef struct {
    gt_task task;
    gt_schedule *run;
    gt_job *job;
    gt_fixture_set fixtures;
    size_t rank;        /* in the order of the file */
    split_state *split; /* NULL unless it is a part */
} job_task;

/* A job of the plan, until it is admitted. */
struct gt_admission {
    gt_fixture_set fixtures; /* held, so that none is torn down while a user is still being built */
    gt_case *planned;        /* the result that it had before the build, or NULL */
    bool is_admitted;
};

static void fail_fast(gt_schedule *run, const gt_job *job)
{
    if (!run->options.fail_fast || run->done == run->total)
        return;
    GT_EACH(gt_case *const, result, job->cases) {
        if (gt_case_is_bad(*result)) {
            run->was_cut_short = true;
            gt_schedule_stop(run, "an earlier failure stopped the run (--fail-fast)");
            return;
        }
    }
}

static void announce(const job_task *t, gt_event_kind kind)
{
    const gt_schedule *run = t->run;
    const gt_unit *unit = t->job->unit;
    const char *name = unit->target->name.text;
    if (unit->is_part && unit->variant)
        name = gt_format(run->arena, "%s/%s", name, unit->variant);
    gt_emit(run->options.listener,
            (gt_event){kind, name, t->job->device, run->done, run->total, t->job->cases});
}

/* Submits the parts that are no longer blocked. */
static void admit_parts(gt_schedule *run)
{
    uint32_t left = 0;
    GT_EACH(gt_task *, task, run->waiting) {
        if (gt_ordering_try_acquire(&run->ordering, run->arena, ((job_task *)*task)->job))
            gt_slots_submit(&run->slots, *task, false);
        else
            run->waiting.items[left++] = *task;
    }
    run->waiting.count = left;
}

static void report_lost_failure(const gt_schedule *run, const gt_job *job)
{
    if (!job->lost_failure)
        return;
    const char *text =
        gt_format(run->arena, "'%s/%s' failed last time on %s and is gone, so the other cases ran",
                  job->unit->target->name.text, job->lost_failure, job->device);
    gt_emit(run->options.listener, (gt_event){GT_EVENT_NOTICE, .text = text});
}

static void join_parts(gt_schedule *run, gt_job *whole, const gt_gpu_use *use)
{
    gt_parts_join(run->arena, whole);
    gt_gpu_use_close(run->arena, use, whole);
    whole->has_ended = true;
    report_lost_failure(run, whole);
}

static void finish_part(const job_task *t)
{
    gt_schedule *run = t->run;
    t->job->has_ended = true;
    if (!--t->split->unfinished)
        join_parts(run, t->job->whole, &t->split->use);
    gt_ordering_release(&run->ordering, run->arena, t->job);
    admit_parts(run);
}

static void finish_job(void *context)
{
    job_task *t = context;
    t->run->done++;
    announce(t, GT_EVENT_FINISHED);
    report_lost_failure(t->run, t->job);
    fail_fast(t->run, t->job);
    gt_fixtures_release(t->fixtures);
    if (t->split)
        finish_part(t);
    gt_slots_release(&t->run->slots, &t->task);
}

static void start_job(gt_task *task)
{
    job_task *t = (job_task *)task;
    gt_schedule *run = t->run;
    gt_cause stop_cause = gt_schedule_stop_cause(run);
    const gt_case *failure = NULL;
    if (!stop_cause.id && gt_fixtures_await(t->fixtures, task, &failure)) {
        gt_slots_release(&run->slots, task);
        return;
    }
    if (task->held)
        t->job->device = gt_plan_gpu_id(run->plan, task->gpu);
    if (t->split && !stop_cause.id && !failure)
        gt_ordering_check_prerequisites(run->arena, t->job);
    if (stop_cause.id) {
        gt_job_settle(run->arena, t->job, GT_SKIPPED, stop_cause);
    } else if (failure) {
        gt_job_settle(run->arena, t->job, failure->status, failure->cause)->output =
            failure->output;
    } else if (!t->job->cases.count) {
        t->job->has_started = true;
        announce(t, GT_EVENT_STARTED);
        gt_repeat_start(run, (gt_round){t->job, t->fixtures, task, t->split ? &t->split->use : NULL,
                                        run->arena, .on_done = finish_job, .context = t});
        return;
    }
    finish_job(t);
}

/* The slowest first, so that no long job is left to run alone at the end. Jobs that are about as
 * quick as starting a process keep the order of the file. */
static int compare_tasks(const void *a, const void *b)
{
    const gt_job *x = ((const job_task *)a)->job, *y = ((const job_task *)b)->job;
    double x_time = x->expected_seconds < 0.05 ? 0 : x->expected_seconds;
    double y_time = y->expected_seconds < 0.05 ? 0 : y->expected_seconds;
    if (x_time != y_time)
        return x_time > y_time ? -1 : 1;
    size_t x_rank = ((const job_task *)a)->rank, y_rank = ((const job_task *)b)->rank;
    return x_rank < y_rank ? -1 : x_rank > y_rank;
}

static job_task make_task(gt_schedule *run, gt_job *job, split_state *split)
{
    int gpus = gt_unit_gpus(job->unit);
    return (job_task){
        .task = {.start = start_job,
                 .choices = job->gpus,
                 .peers = job->peers,
                 .extra = gpus > 1 ? gpus - 1 : 0,
                 .shares = job->unit->settings->share_gpu.value},
        .run = run,
        .job = job,
        .fixtures = gt_fixtures_bind(run, split ? job->whole : job),
        .split = split,
    };
}

static size_t count_due(const gt_job *job)
{
    size_t due = !job->is_split;
    GT_EACH(gt_job *const, part, job->parts)
        due += !(*part)->cases.count;
    return job->cases.count ? 0 : due;
}

static job_task *add_parts(gt_schedule *run, gt_job *job, job_task *next)
{
    split_state *split = gt_arena_alloc(run->arena, sizeof *split);
    *split = (split_state){count_due(job), {.rules = gt_unit_gpu_use(job->unit) & GT_USE_REQUIRED}};
    /* On several GPUs, its tests would otherwise write the same files at once. */
    if (job > run->plan->jobs.items && job[-1].unit == job->unit && job[-1].is_split &&
        count_due(&job[-1]))
        job->follows = &job[-1];
    GT_EACH(gt_job *, part, job->parts) {
        (*part)->has_ended = (*part)->cases.count > 0;
        if ((*part)->has_ended)
            fail_fast(run, *part);
        else
            *next++ = make_task(run, *part, split);
    }
    if (!split->unfinished)
        join_parts(run, job, &split->use);
    return next;
}

/* Parts that are still blocked when all else has ended are in a dependency cycle. */
static void break_cycles(gt_schedule *run)
{
    while (run->waiting.count) {
        gt_job *part = ((job_task *)run->waiting.items[0])->job;
        gt_job_settle(
            run->arena, part, GT_ERROR,
            (gt_cause){
                GT_CAUSE_NOT_RUN,
                .message =
                    "the tests that it must follow wait for each other, in a dependency cycle"});
        part->after.count = part->setups.count = 0;
        part->whole->follows = NULL;
        admit_parts(run);
        gt_slots_dispatch(&run->slots);
        gt_supervisor_run(run->supervisor, false);
    }
}

static struct gt_admission *admission_of(const gt_schedule *run, const gt_job *job)
{
    return &run->admissions[job - run->plan->jobs.items];
}

/* Compilers have the other slots for as long as the build lasts. */
static int slots_while_building(const gt_schedule_options *options)
{
    return options->jobs / 2;
}

gt_schedule *gt_schedule_open(gt_arena *arena, gt_supervisor *supervisor, gt_plan *plan,
                              const gt_schedule_options *options)
{
    gt_schedule *run = gt_arena_alloc(arena, sizeof *run);
    *run = (gt_schedule){arena, supervisor, plan, *options,
                         .slots.free = slots_while_building(options)};
    run->mirrors = (gt_mirrors){arena, options->root, gt_schedule_scratch_path(run, arena), {0}};
    run->admissions = gt_arena_alloc(arena, plan->jobs.count * sizeof *run->admissions);
    GT_EACH(gt_job, job, plan->jobs) {
        if (job->cases.count)
            admission_of(run, job)->planned = job->cases.items[0];
        else
            admission_of(run, job)->fixtures = gt_fixtures_bind(run, job);
        run->total += !job->cases.count;
    }
    return run;
}

/* Its build was stopped along with the tests, so what came of that says nothing. */
static void forget_build(gt_schedule *run, gt_job *job)
{
    job->cases.count = job->parts.count = 0;
    job->is_split = false;
    job->program = NULL;
    if (admission_of(run, job)->planned)
        GT_PUSH(run->arena, &job->cases, admission_of(run, job)->planned);
}

/* Returns how many tasks the jobs need. */
static size_t count_in(gt_schedule *run, gt_jobs jobs)
{
    size_t due = 0;
    GT_EACH(gt_job *, job, jobs) {
        struct gt_admission *admission = admission_of(run, *job);
        if (run->stop_cause.id && (*job)->wants_build)
            forget_build(run, *job);
        due += count_due(*job);
        run->total -= !admission->planned;
        admission->is_admitted = true;
    }
    run->total += due;
    return due;
}

static void admit(gt_schedule *run, gt_jobs jobs)
{
    size_t count = count_in(run, jobs);
    job_task *tasks = gt_arena_alloc(run->arena, count * sizeof *tasks), *next = tasks;
    GT_EACH(gt_job *, each, jobs) {
        gt_job *job = *each;
        if (job->cases.count)
            fail_fast(run, job);
        else if (job->is_split)
            next = add_parts(run, job, next);
        else
            *next++ = make_task(run, job, NULL);
        gt_fixtures_release(admission_of(run, job)->fixtures);
    }
    for (size_t i = 0; i < count; i++)
        tasks[i].rank = i;
    qsort(tasks, count, sizeof *tasks, compare_tasks);
    for (size_t i = 0; i < count; i++) {
        if (!tasks[i].split || gt_ordering_try_acquire(&run->ordering, run->arena, tasks[i].job))
            gt_slots_submit(&run->slots, &tasks[i].task, false);
        else
            GT_PUSH(run->arena, &run->waiting, &tasks[i].task);
    }
}

void gt_schedule_admit(void *schedule, gt_jobs jobs)
{
    gt_schedule *run = schedule;
    admit(run, jobs);
    gt_slots_dispatch(&run->slots);
}

void gt_schedule_cancel(gt_schedule *schedule)
{
    gt_schedule_stop(schedule, "gputest could not write its own files");
    gt_schedule_run(schedule);
    gt_supervisor_run(schedule->supervisor, true);
    gt_error_clear(&schedule->error);
}

void gt_schedule_run(gt_schedule *schedule)
{
    gt_jobs rest = {0};
    GT_EACH(gt_job, job, schedule->plan->jobs) {
        if (!admission_of(schedule, job)->is_admitted)
            GT_PUSH(schedule->arena, &rest, job);
    }
    admit(schedule, rest);
    schedule->slots.free += schedule->options.jobs - slots_while_building(&schedule->options);
    gt_slots_dispatch(&schedule->slots);
    gt_supervisor_run(schedule->supervisor, false);
    break_cycles(schedule);
    gt_supervisor_resume(schedule->supervisor);
}

bool gt_schedule_is_tearing_down(const gt_schedule *schedule)
{
    return schedule->teardowns > 0;
}

bool gt_schedule_finish(gt_schedule *schedule, gt_error *err)
{
    gt_supervisor_run(schedule->supervisor, true);
    if (!schedule->error.message)
        return true;
    gt_error_clear(err);
    *err = schedule->error;
    return false;
}

bool gt_schedule_was_cut_short(const gt_schedule *schedule)
{
    return schedule->was_cut_short;
}
