#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "slurm/array.h"

#include <string.h>

/* In seconds. */
enum {
    LONGEST_PAUSE = 30,    /* between polls, since the controller is shared */
    LONGEST_SILENCE = 600, /* enough for it to restart */
    FILE_LAG = 60,         /* until a network file system shows another machine's files */
    LAST_WORDS = 5,        /* for cancelled tasks to write their reports */
};

typedef struct {
    gt_array *array;
    double started;
    double changed;     /* when a task last started or ended */
    const char *status; /* as last shown */
    uint32_t taken;
} watcher;

static void notify(const watcher *w, const char *text)
{
    gt_emit(w->array->listener, (gt_event){GT_EVENT_NOTICE, .text = text});
}

static bool has_report(const gt_array *array, gt_arena *arena, uint32_t index)
{
    return gt_fs_is_file(gt_format(arena, "%s/" GT_TASK_REPORTS "/results.json",
                                   gt_array_task_dir(array, arena, index)));
}

static bool may_yet_report(const watcher *w, uint32_t index)
{
    const gt_slurm_task *task = &w->array->tasks.items[index - 1];
    gt_arena *scratch = gt_arena_open();
    /* Reading the folder makes NFS forget that it had found no such name. */
    gt_fs_list(scratch, w->array->dir);
    bool may = gt_text_equal(task->state, "COMPLETED") && !has_report(w->array, scratch, index) &&
               gt_system_now() - w->changed < FILE_LAG;
    gt_arena_close(scratch);
    return may;
}

static void collect_report(watcher *w, uint32_t index)
{
    gt_array *array = w->array;
    gt_arena *arena = array->arena;
    gt_slurm_task *task = &array->tasks.items[index - 1];
    gt_error ignored = {0}; /* its work becomes errors, which show its log */
    task->is_taken = true;
    task->report = gt_report_read(
        arena, gt_path_join(arena, gt_array_task_dir(array, arena, index), GT_TASK_REPORTS),
        &ignored);
    gt_error_clear(&ignored);
    const char *outcome = gt_format(arena, " %s", gt_queue_describe_end(task));
    if (gt_queue_is_finished(task)) {
        gt_totals totals = gt_results_totals(&task->report->results);
        outcome = gt_format(arena, ": %zu passed, %zu failed, %zu skipped", totals.of[GT_PASSED],
                            totals.of[GT_FAILED] + totals.of[GT_ERROR], totals.of[GT_SKIPPED]);
    }
    notify(w, gt_format(arena, "[%u/%u] task %s_%u%s", ++w->taken, array->tasks.count, array->job,
                        index, outcome));
}

static void show_status(watcher *w)
{
    const gt_array *array = w->array;
    gt_arena *scratch = gt_arena_open();
    uint32_t waiting = 0, running = 0;
    const char *reason = "";
    GT_EACH(const gt_slurm_task, task, array->tasks) {
        bool waits = !task->has_ended && (!task->state || strcmp(task->state, "PENDING") == 0);
        waiting += waits;
        running += gt_text_equal(task->state, "RUNNING") && !task->has_ended;
        if (waits && !*reason && task->detail && strcmp(task->detail, "(None)") != 0)
            reason = gt_format(scratch, " %s", task->detail);
    }
    const char *status = gt_format(scratch, "Slurm job %s: %u waiting%s, %u running", array->job,
                                   waiting, reason, running);
    if (!gt_text_equal(status, w->status)) {
        w->status = gt_arena_strdup(array->arena, status);
        w->changed = gt_system_now();
        if (waiting || running)
            notify(w, status);
    }
    gt_arena_close(scratch);
}

/* Whether a task is as good as over, so that Slurm is worth asking soon. */
static bool has_news(const gt_array *array)
{
    gt_arena *scratch = gt_arena_open();
    bool found = false;
    for (uint32_t i = 0; i < array->tasks.count && !found; i++)
        found = gt_text_equal(array->tasks.items[i].state, "RUNNING") &&
                has_report(array, scratch, i + 1);
    gt_arena_close(scratch);
    return found;
}

/* The longer the job takes, the less a late answer matters. */
static void sleep_until_next_poll(const watcher *w)
{
    double start = gt_system_now(), pause = 0.25 + (start - w->started) / 20;
    pause = pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE;
    for (int step = 1;
         gt_system_now() - start < pause && !gt_supervisor_interrupted(w->array->supervisor);
         step++) {
        gt_supervisor_pause(w->array->supervisor, 50);
        if (step % 40 == 0 && has_news(w->array))
            return;
    }
}

static bool all_ended(const gt_array *array)
{
    bool all = true;
    GT_EACH(const gt_slurm_task, task, array->tasks)
        all &= task->has_ended;
    return all;
}

static void cancel(const watcher *w)
{
    gt_array *array = w->array;
    notify(w, gt_format(array->arena, "cancelling Slurm job %s", array->job));
    const char *problem = gt_array_cancel(array);
    if (problem) {
        notify(w, gt_format(array->arena, "%s\nit may still be running: try 'scancel %s'", problem,
                            array->job));
        return;
    }
    double deadline = gt_system_now() + LAST_WORDS;
    while (!gt_array_poll(array) && !all_ended(array) && gt_system_now() < deadline)
        gt_supervisor_pause(array->supervisor, 250);
}

void gt_array_watch(gt_array *array)
{
    watcher w = {array, .started = gt_system_now()};
    double answered = w.started;
    bool is_silent = false;
    while (w.taken < array->tasks.count) {
        sleep_until_next_poll(&w);
        if (gt_supervisor_interrupted(array->supervisor) ||
            (is_silent && gt_system_now() - answered > LONGEST_SILENCE)) {
            cancel(&w);
            break;
        }
        const char *problem = gt_array_poll(array);
        if (problem && !is_silent)
            notify(&w, gt_format(array->arena, "%s\nasking again for up to %d minutes", problem,
                                 LONGEST_SILENCE / 60));
        is_silent = problem != NULL;
        answered = is_silent ? answered : gt_system_now();
        show_status(&w);
        for (uint32_t i = 0; i < array->tasks.count; i++) {
            const gt_slurm_task *task = &array->tasks.items[i];
            if (task->has_ended && !task->is_taken && !may_yet_report(&w, i + 1))
                collect_report(&w, i + 1);
        }
    }
    gt_watchdog_set_cleanup((gt_strings){0});
    for (uint32_t i = 0; i < array->tasks.count; i++) {
        if (!array->tasks.items[i].is_taken)
            collect_report(&w, i + 1);
    }
}
