#include "slurm/array.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "process/exec.h"

#include <string.h>

enum { ANSWER_SECONDS = 120 };

bool gt_array_is_possible(gt_arena *arena, gt_error *err)
{
    static const char *const tools[] = {"sbatch", "squeue", "scancel"};
    for (size_t i = 0; i < GT_COUNT(tools); i++) {
        if (gt_system_find_program(arena, tools[i], NULL))
            continue;
        gt_error_set(err, GT_NOWHERE, "--slurm needs %s, which is not on PATH", tools[i]);
        return GT_HINT(err, "run it on a login node of the cluster");
    }
    return true;
}

const char *gt_array_task_dir(const gt_array *array, gt_arena *arena, uint32_t index)
{
    return gt_format(arena, "%s/%s-%u", array->dir, array->job, index);
}

const char *gt_array_task_log(const gt_array *array, uint32_t index)
{
    return gt_format(array->arena, "%s.log", gt_array_task_dir(array, array->arena, index));
}

/* Returns what it printed on standard output, or NULL and `*problem`. It is not stopped by one
 * interrupt: a job whose id was never read could not be cancelled. */
static const char *ask(const gt_array *array, gt_arena *arena, gt_strings argv,
                       const char **problem)
{
    gt_execs batch = {0};
    gt_exec *exec = gt_exec_add(arena, &batch, argv, ANSWER_SECONDS);
    exec->options.is_cleanup = true;
    exec->options.output_path = gt_path_join(arena, array->dir, "answer");
    /* These would hide tasks from us, or keep sbatch from returning. */
    gt_strings variables = gt_system_environment(arena);
    GT_EACH(const char *, each, variables) {
        if (gt_text_starts_with(*each, "SQUEUE_") || gt_text_starts_with(*each, "SCANCEL_") ||
            gt_text_starts_with(*each, "SBATCH_WAIT="))
            gt_strings_add(arena, &exec->options.env,
                           gt_arena_strndup(arena, *each, strcspn(*each, "=")));
    }
    gt_exec_all(arena, array->supervisor, batch);
    const char *answer = gt_fs_read_text(arena, exec->options.output_path);
    const char *said = gt_text_trim(arena, exec->output);
    remove(exec->options.output_path);
    *problem = *said ? said
                     : gt_format(arena, "%s %s", argv.items[0],
                                 exec->ok ? "gave no answer" : exec->failure);
    return exec->ok ? answer : NULL;
}

static void put_words(gt_buffer *out, gt_strings words)
{
    GT_EACH(const char *, word, words) {
        gt_buffer_putc(out, ' ');
        gt_text_quote_shell(out, *word);
    }
}

static const char *script_of(const gt_array *array, gt_array_request request)
{
    gt_buffer text = {0};
    gt_buffer_puts(&text, "#!/bin/sh\n# Written by gputest.\ncd ");
    gt_text_quote_shell(&text, request.work_dir);
    gt_buffer_puts(&text, " || exit\n" GT_TASK_VARIABLE "=");
    gt_text_quote_shell(&text, array->dir);
    gt_buffer_puts(&text,
                   "/$SLURM_ARRAY_JOB_ID-$SLURM_ARRAY_TASK_ID\nexport " GT_TASK_VARIABLE "\nexec");
    put_words(&text, request.command);
    gt_buffer_printf(&text, " --shard \"$SLURM_ARRAY_TASK_ID/%d\"", request.count);
    put_words(&text, request.arguments);
    gt_buffer_putc(&text, '\n');
    return gt_buffer_finish(&text, array->arena);
}

/* Slurm expands '%' in the name of a log, and expands nothing if it holds a backslash. */
static const char *log_pattern(const gt_array *array)
{
    return gt_format(array->arena, "%s/%%A-%%a.log",
                     gt_text_replace(array->arena, array->dir, "%", "%%"));
}

static bool asks_for_gpus(const gt_slurm_rule *rule)
{
    GT_EACH(const gt_word, word, rule->args) {
        if (gt_text_starts_with(word->text, "--gpus") ||
            gt_text_starts_with(word->text, "--gres=") || strcmp(word->text, "--gres") == 0 ||
            gt_text_starts_with(word->text, "-G"))
            return true;
    }
    return gt_system_getenv("SBATCH_GRES") || gt_system_getenv("SBATCH_GPUS") ||
           gt_system_getenv("SBATCH_GPUS_PER_NODE");
}

/* A later option wins, so the user's come after our defaults and before what we depend on. */
static gt_strings sbatch_command(const gt_array *array, gt_array_request request,
                                 const char *script)
{
    gt_arena *arena = array->arena;
    const gt_slurm_rule *rule = request.rule;
    const char *gpus = rule->gpus.text                             ? rule->gpus.text
                       : request.needs_gpu && !asks_for_gpus(rule) ? "1"
                                                                   : "0";
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, "sbatch", "--job-name=gputest", "--export=ALL", "--no-requeue");
    if (strcmp(gpus, "0") != 0)
        gt_strings_add(arena, &argv, gt_format(arena, "--gres=gpu:%s", gpus));
    if (rule->partition.text)
        gt_strings_add(arena, &argv, gt_format(arena, "--partition=%s", rule->partition.text));
    if (rule->time.text)
        gt_strings_add(arena, &argv, gt_format(arena, "--time=%s", rule->time.text));
    GT_EACH(const gt_word, word, rule->args)
        gt_strings_add(arena, &argv, word->text);
    GT_STRINGS_ADD(arena, &argv, "--parsable", gt_format(arena, "--array=1-%d", request.count),
                   gt_format(arena, "--output=%s", log_pattern(array)), script);
    return argv;
}

/* "ID" or "ID;CLUSTER". A site's own sbatch may print more around it. */
static bool read_job(gt_array *array, const char *answer)
{
    gt_strings lines = gt_strings_split(array->arena, answer, "\r\n");
    GT_EACH(const char *, line, lines) {
        size_t digits = strspn(*line, "0123456789");
        if (!digits || ((*line)[digits] && (*line)[digits] != ';'))
            continue;
        array->job = gt_arena_strndup(array->arena, *line, digits);
        array->cluster = (*line)[digits] && (*line)[digits + 1] ? *line + digits + 1 : NULL;
    }
    return array->job != NULL;
}

static gt_strings command_for_job(const gt_array *array, gt_arena *arena, const char *tool)
{
    gt_strings argv = {0};
    gt_strings_add(arena, &argv, tool);
    if (array->cluster)
        gt_strings_add(arena, &argv, gt_format(arena, "--clusters=%s", array->cluster));
    return argv;
}

static gt_strings cancel_command(const gt_array *array)
{
    gt_strings argv = command_for_job(array, array->arena, "scancel");
    gt_strings_add(array->arena, &argv, array->job);
    return argv;
}

bool gt_array_submit(gt_array *array, gt_array_request request, gt_error *err)
{
    const char *script = gt_path_join(array->arena, array->dir, "task.sh"), *problem;
    gt_fs_remove_tree(array->dir);
    if (!gt_fs_make_dirs(array->dir, err) || !gt_fs_update(script, script_of(array, request), err))
        return false;
    const char *answer = ask(array, array->arena, sbatch_command(array, request, script), &problem);
    if (!answer || !read_job(array, answer)) {
        gt_error_set(err, request.rule->at, "Slurm did not take the job: %s", problem);
        return GT_HINT(err, "the YAML's 'slurm' key sets its gpus, partition, time and args");
    }
    gt_watchdog_set_cleanup(cancel_command(array));
    for (int i = 0; i < request.count; i++)
        GT_PUSH(array->arena, &array->tasks, (gt_slurm_task){0});
    return true;
}

const char *gt_array_poll(gt_array *array)
{
    gt_arena *scratch = gt_arena_open();
    gt_strings argv = command_for_job(array, scratch, "squeue");
    GT_STRINGS_ADD(scratch, &argv, "--noheader", "--all", "--array", "--states=all", "--format",
                   GT_QUEUE_FORMAT, "--jobs", array->job);
    const char *problem, *listing = ask(array, scratch, argv, &problem);
    if (!listing && strstr(problem, "Invalid job id"))
        listing = "";
    if (listing)
        gt_queue_read(array->arena, listing, array->tasks);
    problem = listing ? NULL : gt_arena_strdup(array->arena, problem);
    gt_arena_close(scratch);
    return problem;
}

const char *gt_array_cancel(gt_array *array)
{
    const char *problem;
    return ask(array, array->arena, cancel_command(array), &problem) ? NULL : problem;
}
