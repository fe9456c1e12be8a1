/* Starts a job's processes, one after another, for as long as its ledger asks for them and then,
 * with --sanitize, its campaign. */
#include "adapters/ledger.h"
#include "adapters/watch.h"
#include "base/path.h"
#include "base/text.h"
#include "kernels/record/checks.h"
#include "kernels/record/cuda_status.h"
#include "kernels/record/record.h"
#include "kernels/record/wanted.h"
#include "platform/fs.h"
#include "process/capture.h"
#include "process/environment.h"
#include "process/exec.h"
#include "sanitize/campaign.h"
#include "sanitize/tool.h"
#include "schedule/run.h"
#include "schedule/spill.h"

#include <string.h>

/* Of the output of a process that succeeds, this much is kept from each end. */
enum { QUIET_END = 2048 };

typedef struct {
    gt_arena *arena; /* owns this, and ends with the job */
    gt_schedule *run;
    gt_job *job;
    gt_fixture_set fixtures;
    gt_task *task;
    void (*on_done)(gt_task *);
    const gt_adapter *adapter;
    gt_ledger *ledger;
    gt_campaign *campaign; /* NULL while the ledger is open */
    gt_gpu_use use;
    gt_cause refusal;             /* why it is not started at all */
    const char *log, *log_output; /* a long output that may explain a failure, and its short form */

    /* Of the current process: */
    const char *tmp, *record, *results, *wanted, *tool;
    bool runs_all;
    gt_capture capture;
    gt_spill spill;
    gt_watch *watch;
} running;

static double timeout_of(const running *r)
{
    double own = r->job->unit->settings->timeout;
    double limit = r->run->options.timeout > 0 ? r->run->options.timeout
                   : own > 0                   ? own
                                               : GT_DEFAULT_TIMEOUT;
    return r->campaign ? limit * GT_SANITIZER_SLOWDOWN : limit;
}

static void add_list_variable(gt_arena *arena, gt_strings *env, const char *name, gt_words words,
                              const char *separator)
{
    gt_strings entries = {0};
    GT_EACH(const gt_word, word, words)
        gt_strings_add(arena, &entries, word->text);
    gt_env_set(arena, env, name, gt_strings_join(arena, entries, separator));
}

static void add_sim_variables(gt_arena *arena, const gt_unit *unit, gt_strings *env)
{
    const gt_settings *settings = unit->settings;
    gt_env_set(arena, env, "GPUTEST_SIM_GPUS", gt_format(arena, "%d", gt_unit_gpus(unit)));
    if (settings->sim_arch.given)
        gt_env_set(arena, env, "GPUTEST_SIM_ARCH", gt_format(arena, "%d", gt_unit_sim_arch(unit)));
    if (settings->sim_memory.text)
        gt_env_set(arena, env, "GPUTEST_SIM_MEMORY", settings->sim_memory.text);
    if (settings->sim_budget.text)
        gt_env_set(arena, env, "GPUTEST_SIM_BUDGET", settings->sim_budget.text);
    add_list_variable(arena, env, GT_CHECKS_VARIABLE, settings->sim_checks, ",");
    add_list_variable(arena, env, GT_ACCEPT_VARIABLE, settings->sim_accept, "\n");
}

static bool make_environment(running *r, gt_strings *env, gt_error *err)
{
    gt_arena *arena = r->arena;
    const gt_unit *unit = r->job->unit;
    const char *counts = r->campaign ? r->tmp : r->run->options.counts_dir;
    gt_setting_add_device(arena, r->run, unit->kind, r->task, env);
    gt_witness_show_gpus(arena, &r->use, unit, env);
    gt_env_set(arena, env, "GPUTEST_TMP", r->tmp);
    gt_env_set(arena, env, GT_RECORD_VARIABLE, r->record);
    if (r->wanted)
        gt_env_set(arena, env, GT_WANTED_VARIABLE, r->wanted);
    if (r->campaign)
        gt_env_set(arena, env, GT_SANITIZER_VARIABLE, r->tool);
    if (unit->kind == GT_SIM)
        add_sim_variables(arena, unit, env);
    /* Counts go to a folder that is new for this run and device, so none can be stale. Objects
     * have names of their own, so their whole path is stripped. */
    if (counts && r->job->program) {
        gt_env_set(arena, env, "GCOV_PREFIX",
                   gt_format(arena, "%s/%s", counts, gt_device_folder(arena, r->job->device)));
        gt_env_set(arena, env, "GCOV_PREFIX_STRIP", "999");
    }
    if (r->adapter->prepare)
        r->adapter->prepare(arena, unit, r->results, env);
    gt_fixtures_add_variables(arena, r->fixtures, env);
    gt_strings_add_all(arena, env, gt_unit_variables(arena, unit));
    gt_setting_add_variables(arena, unit->settings->env, env);
    if (!r->campaign) /* compute-sanitizer needs the witness's place */
        gt_witness_inject(arena, &r->use, unit, r->adapter->is_one_case, env);
    return gt_hide_programs(r->run, arena, unit->settings->hide, env, err);
}

static gt_strings make_argv(const running *r, gt_strings env)
{
    const gt_settings *settings = r->job->unit->settings;
    gt_strings argv = {0};
    if (r->campaign)
        argv = gt_sanitizer_command(r->arena, r->run->options.sanitizer, r->tool);
    if (!settings->command.words.count || r->job->unit->target->suite)
        gt_strings_add(r->arena, &argv,
                       gt_path_join(r->arena, r->run->options.root, r->job->program->path));
    if (!r->job->unit->target->suite)
        gt_strings_add_all(r->arena, &argv,
                           gt_setting_argv(r->arena, settings->command, settings->args, env));
    return argv;
}

static void on_output(void *context, const char *bytes, size_t length)
{
    running *r = context;
    gt_spill_add(&r->spill, &r->capture, r->tmp, bytes, length);
    gt_capture_add(&r->capture, bytes, length);
    gt_watch_add(r->watch, bytes, length);
    if (r->campaign)
        gt_campaign_add(r->campaign, bytes, length);
}

static void advance(running *r);

static void remove_files(const running *r)
{
    gt_schedule_give_dir(r->run, r->tmp);
    remove(r->record);
    if (r->adapter->read)
        remove(r->results);
    if (r->wanted)
        remove(r->wanted);
}

static void on_end(void *context, const gt_ending *ending)
{
    running *r = context;
    gt_arena *arena = r->arena;
    gt_ending kept = *ending;
    kept.start_error = gt_arena_strdup(arena, ending->start_error);
    gt_process_report report = {
        .ending = &kept,
        .through_shell = r->job->unit->settings->command.shell,
        .timeout = timeout_of(r),
        .complaint = gt_watch_close(r->watch, arena, r->runs_all),
        .stop_cause = gt_schedule_stop_cause(r->run),
    };
    bool is_quiet = gt_ending_is_success(ending) && !report.complaint && r->adapter->is_one_case;
    report.output = gt_capture_text(&r->capture, arena, is_quiet ? QUIET_END : GT_CAPTURE_END);
    const char *log =
        gt_spill_close(&r->spill, arena, &r->capture, r->tmp,
                       !r->campaign && (!gt_ending_is_success(ending) || report.complaint));
    if (log) {
        r->log = log;
        r->log_output = report.output;
    }
    gt_capture_close(&r->capture);

    gt_transcript *transcript = gt_arena_alloc(arena, sizeof *transcript);
    gt_records_read(arena, r->record, transcript);
    if (r->adapter->read)
        r->adapter->read(arena, r->results, transcript);
    if (r->campaign) {
        gt_campaign_take(r->campaign, transcript, &report);
    } else {
        gt_gpu_use_take(arena, &r->use, transcript);
        gt_ledger_take(r->ledger, transcript, &report);
    }
    remove_files(r);
    advance(r);
}

static bool start_process(running *r, const char *wanted, gt_error *err)
{
    gt_arena *arena = r->arena;
    r->tmp = gt_schedule_take_dir(r->run, arena, err);
    if (!r->tmp)
        return false;
    r->record = gt_format(arena, "%s.record", r->tmp);
    r->results = gt_format(arena, "%s.results", r->tmp);
    r->wanted = wanted ? gt_format(arena, "%s.cases", r->tmp) : NULL;
    r->runs_all = !wanted;

    gt_child_options options = {
        .timeout = timeout_of(r), .on_output = on_output, .on_end = on_end, .context = r};
    if ((wanted && !gt_fs_write(r->wanted, wanted, strlen(wanted), err)) ||
        !make_environment(r, &options.env, err))
        return false;
    r->refusal = gt_binaries_refuse(r->run, arena, r->job, r->task, options.env);
    if (r->refusal.id)
        return false;
    options.argv = make_argv(r, options.env);
    r->watch = gt_watch_open(r->job->unit->settings->output);
    gt_supervisor_start(r->run->supervisor, &options);
    return true;
}

static bool start_next(running *r)
{
    const char *wanted;
    gt_error err = {0};
    if (gt_schedule_stop_cause(r->run).id)
        return false;
    r->tool = r->campaign ? gt_campaign_next(r->campaign, &wanted) : NULL;
    if (r->campaign ? !r->tool : !gt_ledger_next(r->ledger, &wanted))
        return false;
    if (start_process(r, wanted, &err))
        return true;
    if (!r->refusal.id)
        gt_schedule_abort(r->run, &err);
    return false;
}

static void close_ledger(running *r)
{
    gt_schedule *run = r->run;
    gt_ledger_close(r->ledger, run->arena, run->options.root, gt_schedule_stop_cause(run));
    gt_gpu_use_close(run->arena, &r->use, r->job);
    GT_EACH(gt_case *, result, r->job->cases) {
        if (r->log && gt_text_equal((*result)->output, r->log_output))
            (*result)->log = gt_arena_strdup(run->arena, r->log);
    }
}

static void advance(running *r)
{
    gt_schedule *run = r->run;
    if (start_next(r))
        return;
    if (r->campaign) {
        gt_campaign_close(r->campaign, gt_schedule_stop_cause(run));
    } else if (r->refusal.id) {
        gt_job_settle(run->arena, r->job, GT_ERROR, r->refusal);
    } else {
        close_ledger(r);
        if (run->options.sanitizer && r->job->unit->kind == GT_CUDA) {
            r->campaign = gt_campaign_open(r->arena, run->arena, r->job);
            advance(r);
            return;
        }
    }
    running done = *r;
    gt_arena_close(done.arena);
    done.on_done(done.task);
}

void gt_job_start(gt_schedule *run, gt_job *job, gt_fixture_set fixtures, gt_task *task,
                  void (*on_done)(gt_task *))
{
    gt_arena *arena = gt_arena_open();
    gt_maybe retries =
        run->options.retries.given ? run->options.retries : job->unit->settings->retries;
    running *r = gt_arena_alloc(arena, sizeof *r);
    *r = (running){arena,
                   run,
                   job,
                   fixtures,
                   task,
                   on_done,
                   gt_adapter_for(job->unit),
                   .ledger = gt_ledger_open(arena, job, retries.value)};
    gt_witness_open(run, job, task, &r->use);
    r->use.names_cases = !r->adapter->read;
    advance(r);
}
