/* Starts a job's processes one after another: those that its tracker asks for and then, with
 * --sanitize, those under compute-sanitizer. */
#include "adapters/too_slow.h"
#include "adapters/tracker.h"
#include "adapters/watch.h"
#include "base/path.h"
#include "base/text.h"
#include "build/python.h"
#include "plan/ctest.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "process/capture.h"
#include "process/environment.h"
#include "process/exec.h"
#include "protocol/jit.h"
#include "protocol/record_file.h"
#include "protocol/sim_checks.h"
#include "sanitize/runs.h"
#include "sanitize/tool.h"
#include "schedule/run.h"
#include "schedule/spill.h"

#include <string.h>

/* Of the output of a process that succeeds, this much is kept from each end. */
enum { QUIET_END = 2048 };

/* A test that prints without end must not fill the disk. */
enum { MAX_COPIED_MIB = 512 };

typedef struct {
    gt_arena *arena; /* owns this, and ends with the job */
    gt_schedule *run;
    gt_job *job;
    gt_round round;
    const gt_adapter *adapter;
    gt_tracker *tracker;
    gt_sanitizer_runs *sanitizer_runs; /* NULL while the tracker is open */
    gt_gpu_use use;
    bool was_taken;               /* by the run's gt_takeover */
    gt_cause refusal;             /* why it is not started at all */
    const char *log, *log_output; /* a long output that may explain a failure, and its short form */

    /* Of the current process: */
    const char *tmp, *record, *cases, *tool;
    gt_invocation invocation;
    double started;
    bool repeats; /* it is to be started again, in another dialect */
    FILE *copy;   /* of its output, for the adapter */
    gt_capture capture;
    gt_spill spill;
    gt_watch *watch;
} running;

static double timeout_of(const running *r)
{
    const gt_unit *unit = r->job->unit;
    double own =
        unit->test && unit->test->timeout > 0 ? unit->test->timeout : unit->settings->timeout;
    double limit = r->run->options.timeout > 0 ? r->run->options.timeout
                   : own > 0                   ? own
                                               : GT_DEFAULT_TIMEOUT;
    return r->sanitizer_runs ? limit * GT_SANITIZER_SLOWDOWN : limit;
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
    if (settings->sim_engine) /* for a test that compiles */
        gt_env_set(arena, env, "GPUTEST_SIM_ENGINE", settings->sim_engine);
    if (settings->sim_arch.given)
        gt_env_set(arena, env, "GPUTEST_SIM_ARCH", gt_format(arena, "%d", gt_unit_sim_arch(unit)));
    if (settings->sim_memory.text)
        gt_env_set(arena, env, "GPUTEST_SIM_MEMORY", settings->sim_memory.text);
    if (settings->sim_budget.text)
        gt_env_set(arena, env, "GPUTEST_SIM_BUDGET", settings->sim_budget.text);
    gt_env_set(arena, env, GT_JIT_COMPILER_VARIABLE,
               gt_format(arena, "%s/sim/bin/nvcc", gt_system_support_dir(arena)));
    gt_env_set(arena, env, GT_JIT_CHECKS_VARIABLE,
               gt_settings_sim_is_checked(settings) ? "1" : "0");
    add_list_variable(arena, env, GT_CHECKS_VARIABLE, settings->sim_checks, ",");
    add_list_variable(arena, env, GT_ACCEPT_VARIABLE, settings->sim_accept, "\n");
}

/* The folder that stands for the project root: its copy, if the job runs in one. */
static const char *root_of(const running *r)
{
    const gt_program *program = r->job->program;
    return program && r->job->unit->settings->build.words.count ? program->tree
                                                                : r->run->options.root;
}

static void add_coverage_variables(const running *r, gt_strings *env)
{
    gt_arena *arena = r->arena;
    const gt_program *program = r->job->program;
    const char *counts = r->sanitizer_runs ? r->tmp : r->run->options.counts_dir;
    /* Counts go to a folder that is new for this run and device, so none can be stale. Our own
     * objects have names of their own, so their whole path is stripped. */
    if (counts) {
        gt_env_set(arena, env, "GCOV_PREFIX",
                   gt_format(arena, "%s/%s", counts, gt_device_folder(arena, r->job->device)));
        gt_env_set(arena, env, "GCOV_PREFIX_STRIP", !program || program->tree ? "0" : "999");
    }
    if (counts && r->job->unit->kind == GT_SIM) {
        gt_env_set(arena, env, GT_JIT_ROOT_VARIABLE, r->run->options.root);
        gt_env_set(arena, env, GT_JIT_NOTES_VARIABLE,
                   gt_format(arena, "%s/" GT_JIT_NOTES_DIR, gt_env_get(*env, "GCOV_PREFIX")));
    }
}

static void add_build_variables(const running *r, gt_strings *env)
{
    gt_arena *arena = r->arena;
    const gt_program *program = r->job->program;
    gt_move move = r->run->plan->move;
    if (move.from)
        gt_env_set(arena, env, GT_MOVED_VARIABLE, gt_format(arena, "%s\n%s", move.from, move.to));
    gt_strings_add_all(arena, env, program->env);
    if (!program->tree)
        return;
    gt_env_set(arena, env, "GPUTEST_BUILD", program->tree);
    if (program->dir)
        gt_env_set(arena, env, "PWD", program->dir);
    const char *accepted = gt_env_get(*env, GT_ACCEPT_VARIABLE);
    if (accepted)
        gt_env_set(arena, env, GT_ACCEPT_VARIABLE,
                   gt_text_replace(arena, accepted, gt_format(arena, " %s/", r->run->options.root),
                                   gt_format(arena, " %s/", root_of(r))));
}

/* What a command installs for sim would not work anywhere else. */
static gt_python_folders python_folders_of(const running *r)
{
    const gt_unit *unit = r->job->unit;
    if (r->job->program && r->job->program->tree)
        return gt_python_folders_of_tree(r->arena, unit, r->job->program->tree);
    return (gt_python_folders){gt_format(r->arena, "%s/python/%s", r->run->options.build_dir,
                                         gt_device_kind_names[unit->kind]),
                               unit->kind == GT_SIM ? gt_format(r->arena, "%s/.python", r->tmp)
                                                    : NULL};
}

static bool hide_programs(running *r, gt_strings *env, gt_error *err)
{
    gt_strings programs = {0};
    GT_EACH(const gt_word, program, r->job->unit->settings->hide)
        gt_strings_add(r->arena, &programs, program->text);
    return gt_hide_programs(&r->run->mirrors, r->arena, programs, env, err);
}

static bool make_environment(running *r, gt_strings *env, gt_error *err)
{
    gt_arena *arena = r->arena;
    const gt_unit *unit = r->job->unit;
    gt_environment_add_device(arena, r->run, unit->kind, r->round.task, env);
    gt_witness_show_gpus(arena, &r->use, unit, env);
    gt_env_set(arena, env, "GPUTEST_TMP", r->tmp);
    gt_env_set(arena, env, GT_RECORD_VARIABLE, r->record);
    if (r->cases)
        gt_env_set(arena, env, GT_WANTED_VARIABLE, r->cases);
    if (r->sanitizer_runs)
        gt_env_set(arena, env, GT_SANITIZER_VARIABLE, r->tool);
    if (unit->kind == GT_SIM)
        add_sim_variables(arena, unit, env);
    int schedule = gt_sim_schedule_of(r->run, r->round.number);
    if (unit->kind == GT_SIM && schedule)
        gt_env_set(arena, env, "GPUTEST_SIM_SCHEDULE", gt_format(arena, "%d", schedule));
    if (unit->kind == GT_SIM)
        gt_env_set(arena, env, GT_CHOICE_VARIABLE,
                   gt_format(arena, "%d", gt_tracker_choice(r->tracker)));
    /* On sim, a command may compile kernels as it runs. */
    if (r->job->program || unit->kind == GT_SIM)
        add_coverage_variables(r, env);
    if (r->job->program)
        add_build_variables(r, env);
    if (r->adapter->prepare)
        r->adapter->prepare(&r->invocation, env);
    gt_fixtures_add_variables(arena, r->round.fixtures, env);
    gt_strings_add_all(arena, env, gt_unit_variables(arena, unit));
    gt_environment_add_variables(arena, unit->settings->env, env);
    gt_python_add_variables(arena, unit, python_folders_of(r), env);

    if (unit->test)
        gt_ctest_add_variables(arena, unit->test, env);
    if (r->sanitizer_runs)
        gt_sanitizer_extend_timeouts(arena, env);
    else /* compute-sanitizer needs the injection slot too */
        gt_witness_inject(arena, &r->use, unit, r->adapter->is_one_case, env);
    return hide_programs(r, env, err);
}

static gt_strings make_argv(const running *r, gt_strings more, gt_strings env)
{
    const gt_settings *settings = r->job->unit->settings;
    gt_strings argv = {0};
    if (r->sanitizer_runs)
        argv = gt_sanitizer_command(r->arena, r->run->options.sanitizer, r->tool);
    if (!settings->command.words.count || r->job->unit->target->suite)
        gt_strings_add(r->arena, &argv,
                       gt_path_join(r->arena, r->run->options.root, r->job->program->path));
    for (uint32_t i = 1; r->job->unit->test && i < r->job->unit->test->command.count; i++)
        gt_strings_add(r->arena, &argv, r->job->unit->test->command.items[i]);
    if (!r->job->unit->target->suite)
        gt_strings_add_all(
            r->arena, &argv,
            gt_environment_expand_argv(r->arena, settings->command, settings->args, more, env));
    return argv;
}

static void on_output(void *context, const char *bytes, size_t length)
{
    running *r = context;
    if (r->copy && r->capture.total >> 20 < MAX_COPIED_MIB)
        fwrite(bytes, 1, length, r->copy);
    gt_spill_add(&r->spill, &r->capture, r->tmp, bytes, length);
    gt_capture_add(&r->capture, bytes, length);
    gt_watch_add(r->watch, bytes, length);
    if (r->sanitizer_runs)
        gt_sanitizer_runs_add(r->sanitizer_runs, bytes, length);
}

static void advance(running *r);

static void remove_files(const running *r)
{
    gt_schedule_give_dir(r->run, r->tmp);
    gt_records_remove(r->arena, r->record);
    if (r->adapter->read)
        gt_fs_remove_tree(r->invocation.results);
    if (r->invocation.output)
        remove(r->invocation.output);
    if (r->cases)
        remove(r->cases);
}

/* Standard output that went to a file of its own is kept and searched like any other. */
static void replay_output(running *r)
{
    enum { PIECE = 64 * 1024 };
    gt_mapping file;
    if (r->adapter->output != GT_READS_STDOUT || !gt_fs_map(r->invocation.output, &file))
        return;
    for (size_t at = 0; at < file.size; at += PIECE)
        on_output(r, (const char *)file.bytes + at,
                  file.size - at < PIECE ? file.size - at : PIECE);
    gt_fs_unmap(file);
}

static void close_output(running *r, const gt_ending *ending)
{
    gt_invocation *invocation = &r->invocation;
    replay_output(r);
    invocation->ending = *ending;
    invocation->ending.start_error = gt_arena_strdup(r->arena, ending->start_error);
    invocation->faults = gt_watch_close(r->watch, r->arena, !invocation->wanted);
    if (r->copy) {
        bool is_whole = !ferror(r->copy) && r->capture.total >> 20 < MAX_COPIED_MIB;
        if (fclose(r->copy) != 0 || !is_whole)
            invocation->faults.failure =
                gt_format(r->arena,
                          "its output could not all be kept for parsing: the disk "
                          "is full, or it is over %d MiB",
                          MAX_COPIED_MIB);
        r->copy = NULL;
    }
    bool went_well =
        gt_ending_is_success(ending) && !invocation->faults.failure && !invocation->faults.omission;
    invocation->printed = gt_capture_text(
        &r->capture, r->arena, went_well && r->adapter->is_one_case ? QUIET_END : GT_CAPTURE_END);
    const char *log =
        gt_spill_close(&r->spill, r->arena, &r->capture, r->tmp, !r->sanitizer_runs && !went_well);
    if (log) {
        r->log = log;
        r->log_output = invocation->printed;
    }
    gt_capture_close(&r->capture);
}

static void note_kernel_files(const running *r, gt_strings paths)
{
    gt_arena *arena = r->run->arena;
    GT_EACH(const char *, path, paths) {
        const char *inside = gt_path_inside(root_of(r), gt_path_join(r->arena, root_of(r), *path));
        if (inside && !gt_strings_contain(r->job->kernel_files, inside))
            gt_strings_add(arena, &r->job->kernel_files, gt_arena_strdup(arena, inside));
    }
}

static void accept_findings(const running *r, gt_attempt *attempt)
{
    gt_acceptor_judge_all(r->run->options.acceptor, r->arena, root_of(r), r->job->device,
                          &attempt->facts);
}

static gt_timed_process as_timed(const running *r)
{
    return (gt_timed_process){r->started, timeout_of(r),
                              gt_settings_sim_is_checked(r->job->unit->settings),
                              .is_counted = r->run->options.counts_dir != NULL};
}

static gt_transcript *read_transcript(running *r)
{
    gt_ending *ending = &r->invocation.ending;
    gt_transcript *transcript = gt_arena_alloc(r->arena, sizeof *transcript);
    gt_records_read(r->arena, r->record, transcript);
    gt_too_slow_judge(r->arena, transcript, ending, as_timed(r));
    note_kernel_files(r, transcript->kernel_files);
    accept_findings(r, &transcript->outside);
    GT_EACH(gt_attempt *, attempt, transcript->attempts)
        accept_findings(r, *attempt);
    bool has_marked_cases = transcript->attempts.count > 0;
    if (r->adapter->read)
        r->adapter->read(&r->invocation, transcript);
    if (!has_marked_cases)
        gt_transcript_attribute(r->arena, transcript, r->adapter->selects);
    r->use.names_cases |= has_marked_cases;
    return transcript;
}

static void take_transcript(running *r, gt_transcript *transcript)
{
    gt_process_report report = {
        .ending = &r->invocation.ending,
        .through_shell = r->job->unit->settings->command.shell,
        .timeout = timeout_of(r),
        .output = r->invocation.printed,
        .faults = r->invocation.faults,
        .stop_cause = gt_schedule_stop_cause(r->run),
    };
    if (report.ending->timed_out && r->job->unit->kind == GT_SIM)
        report.at_limit = gt_too_slow_explain_timeout(r->arena, transcript, as_timed(r));
    if (r->sanitizer_runs) {
        gt_sanitizer_runs_take(r->sanitizer_runs, transcript, &report);
    } else {
        gt_gpu_use_take(r->arena, &r->use, transcript);
        gt_tracker_take(r->tracker, transcript, &report);
    }
}

static void on_end(void *context, const gt_ending *ending)
{
    running *r = context;
    int dialect = r->invocation.dialect;
    close_output(r, ending);
    gt_transcript *transcript = read_transcript(r);
    r->repeats = r->invocation.dialect != dialect;
    if (!r->repeats)
        take_transcript(r, transcript);
    remove_files(r);
    advance(r);
}

static const char *label_of(const running *r)
{
    const gt_unit *unit = r->job->unit;
    return gt_format(r->arena, "%s%s%s on %s", unit->target->name.text, unit->variant ? "/" : "",
                     unit->variant ? unit->variant : "", r->job->device);
}

static bool start_process(running *r, const char *wanted, gt_error *err)
{
    gt_arena *arena = r->arena;
    const gt_adapter *adapter = r->adapter;
    r->tmp = gt_schedule_take_dir(r->run, arena, err);
    if (!r->tmp)
        return false;
    r->record = gt_format(arena, "%s.record", r->tmp);
    r->cases = wanted ? gt_format(arena, "%s.cases", r->tmp) : NULL;
    r->invocation =
        (gt_invocation){arena,
                        r->job->unit,
                        wanted,
                        .results = adapter->read ? gt_format(arena, "%s.xml", r->tmp) : NULL,
                        .output = adapter->output ? gt_format(arena, "%s.output", r->tmp) : NULL,
                        .dialect = r->invocation.dialect};
    gt_child_options options = {
        .dir = r->job->program ? r->job->program->dir : NULL,
        .timeout = timeout_of(r),
        .output_path = adapter->output == GT_READS_STDOUT ? r->invocation.output : NULL,
        .label = label_of(r),
        .on_output = on_output,
        .on_end = on_end,
        .context = r};
    gt_strings more = {0};
    if ((wanted && !gt_fs_write(r->cases, wanted, strlen(wanted), err)) ||
        !make_environment(r, &options.env, err) ||
        (adapter->complete && !adapter->complete(&r->invocation, &options.env, &more, err)))
        return false;
    r->refusal = gt_binaries_refuse(r->run, arena, r->job, r->round.task, options.env);
    if (r->refusal.id)
        return false;
    if (adapter->output == GT_READS_ALL_OUTPUT &&
        !(r->copy = gt_fs_open(r->invocation.output, GT_FS_WRITE)))
        return gt_fs_fail(err, "write", r->invocation.output);
    options.argv = make_argv(r, more, options.env);
    r->was_taken = !gt_invocation_is_listing(&r->invocation) &&
                   gt_schedule_offer(r->run, GT_ROLE_TEST, r->job, &options);
    if (r->was_taken) {
        if (r->copy)
            fclose(r->copy);
        return false;
    }
    r->watch = gt_watch_open(r->job->unit->settings->output);
    r->started = gt_system_now();
    gt_supervisor_start(r->run->supervisor, &options);
    return true;
}

static bool start_next(running *r)
{
    const char *wanted = r->invocation.wanted;
    gt_error err = {0};
    if (gt_schedule_stop_cause(r->run).id)
        return false;
    if (!r->repeats)
        r->tool = r->sanitizer_runs ? gt_sanitizer_runs_next(r->sanitizer_runs, &wanted) : NULL;
    if (!r->repeats && (r->sanitizer_runs ? !r->tool : !gt_tracker_next(r->tracker, &wanted)))
        return false;
    if (start_process(r, wanted, &err))
        return true;
    if (!r->refusal.id && !r->was_taken)
        gt_schedule_abort(r->run, &err);
    return false;
}

static void close_tracker(running *r)
{
    gt_schedule *run = r->run;
    gt_tracker_close(r->tracker, r->round.results, root_of(r), gt_schedule_stop_cause(run));
    gt_move_places(r->round.results, run->plan->move, root_of(r), r->job->cases);
    gt_gpu_use_close(r->round.results, &r->use, r->job);
    if (r->round.whole_use) {
        gt_cause unwatched = r->use.unwatched;
        unwatched.message = gt_arena_strdup(run->arena, unwatched.message);
        r->round.whole_use->launches += r->use.launches;
        r->round.whole_use->unwatched = unwatched.id ? unwatched : r->round.whole_use->unwatched;
    }
    GT_EACH(gt_case *, result, r->job->cases) {
        if (r->log && gt_text_equal((*result)->output, r->log_output))
            (*result)->log = gt_arena_strdup(r->round.results, r->log);
    }
}

static void advance(running *r)
{
    gt_schedule *run = r->run;
    if (start_next(r))
        return;
    if (r->was_taken) {
        gt_job_settle(r->round.results, r->job, GT_PASSED, (gt_cause){0});
    } else if (r->sanitizer_runs) {
        gt_sanitizer_runs_close(r->sanitizer_runs, gt_schedule_stop_cause(run));
    } else if (r->refusal.id) {
        gt_job_settle(r->round.results, r->job, GT_ERROR, r->refusal);
    } else {
        close_tracker(r);
        if (run->options.sanitizer && r->job->unit->kind == GT_CUDA && !r->round.number) {
            r->sanitizer_runs = gt_sanitizer_runs_open(r->arena, r->round.results, r->job,
                                                       run->options.acceptor, root_of(r));
            advance(r);
            return;
        }
    }
    gt_round round = r->round;
    gt_arena_close(r->arena);
    round.on_done(round.context);
}

/* A retry that passes would hide just what --repeat looks for. */
static int retries_of(const gt_schedule *run, const gt_job *job)
{
    if (run->options.repeat > 1)
        return 0;
    return (run->options.retries.given ? run->options.retries : job->unit->settings->retries).value;
}

void gt_job_start(gt_schedule *run, gt_round round)
{
    gt_arena *arena = gt_arena_open();
    gt_job *job = round.job;
    running *r = gt_arena_alloc(arena, sizeof *r);
    *r = (running){arena,
                   run,
                   job,
                   round,
                   gt_adapter_for(job),
                   .tracker = gt_tracker_open(arena, job, retries_of(run, job))};
    gt_witness_open(run, job, round.task, &r->use);
    r->use.names_cases = !r->adapter->read || r->adapter->is_one_case;
    /* A target must launch a kernel, but not each of its parts. */
    if (round.whole_use)
        r->use.rules &= ~(unsigned)GT_USE_REQUIRED;
    advance(r);
}
