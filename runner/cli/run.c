/* `gputest run`: the stages in their order. */
#include "cli/run.h"

#include "base/path.h"
#include "base/text.h"
#include "build/build.h"
#include "changes/compiled.h"
#include "changes/lines.h"
#include "cli/facts.h"
#include "cli/reports_dir.h"
#include "coverage/collect.h"
#include "diagnose/cases.h"
#include "folder/files.h"
#include "folder/stale.h"
#include "github/github.h"
#include "machine/git.h"
#include "plan/gather.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "redact/sources.h"
#include "sanitize/tool.h"
#include "schedule/audit.h"
#include "schedule/schedule.h"
#include "slurm/array.h"
#include "terminal/summary.h"

#include <inttypes.h>

static void say_working(const gt_run *r, const char *text)
{
    gt_emit(r->listener, (gt_event){GT_EVENT_WORKING, .text = text});
}

static void add_words(gt_buffer *command, const char *flag, gt_strings words)
{
    GT_EACH(const char *, word, words) {
        gt_buffer_printf(command, " %s", flag);
        gt_text_quote_shell(command, *word);
    }
}

/* All that a case's result depends on, without the selection. */
static const char *rerun_command(gt_arena *arena, const gt_options *options)
{
    gt_buffer command = {0};
    bool is_selftest = options->command == GT_COMMAND_SELFTEST;
    gt_buffer_puts(&command, is_selftest ? "gputest selftest" : "gputest run");
    if (options->config && !is_selftest) {
        gt_buffer_puts(&command, " --config ");
        gt_text_quote_shell(&command, options->config);
    }
    add_words(&command, "", options->files);
    add_words(&command, "-I ", options->include_dirs);
    add_words(&command, "-D ", options->defines);
    add_words(&command, "--arg=", options->program_args);
    if (options->seed != 1)
        gt_buffer_printf(&command, " --seed %" PRId64, options->seed);
    if (options->timeout > 0)
        gt_buffer_printf(&command, " --timeout %gs", options->timeout);
    if (options->no_coverage)
        gt_buffer_puts(&command, " --no-coverage");
    /* Without these it would test the working tree. */
    if (options->staged)
        gt_buffer_puts(&command, " --staged");
    if (options->staged && options->since) {
        gt_buffer_puts(&command, " --since ");
        gt_text_quote_shell(&command, options->since);
    }
    if (options->no_build)
        gt_buffer_puts(&command, " --no-build");
    if (options->slurm)
        gt_buffer_puts(&command, " --slurm");
    if (options->sanitize)
        gt_buffer_puts(&command, " --sanitize");
    return gt_buffer_finish(&command, arena);
}

static bool is_selection(const gt_selection *selection)
{
    return selection->names.count || selection->devices.count || selection->tags.count ||
           selection->failed;
}

/* A run of all targets selects a device even if no target has it. */
static unsigned selected_devices(const gt_project *project)
{
    const gt_selection *selection = &project->selection;
    unsigned kinds = 0;
    if (project->changes || selection->names.count || selection->tags.count || selection->failed) {
        GT_EACH(const gt_choice, choice, project->request.chosen)
            kinds |= GT_DEVICE_BIT(choice->unit->kind);
        return kinds;
    }
    GT_EACH(const char *const, name, selection->devices) {
        gt_device_kind kind;
        int gpu;
        if (gt_selection_parse_device(*name, &kind, &gpu))
            kinds |= GT_DEVICE_BIT(kind);
    }
    return selection->devices.count ? kinds : ~0U;
}

static gt_demands demands_of(const gt_run *r)
{
    gt_demands demands = {.only_checks = gt_selection_is_only_checks(&r->project->selection)};
    gt_strings_add_all(r->arena, &demands.devices, r->options->required);
    unsigned kinds = r->project->config->required & selected_devices(r->project);
    if (r->options->sanitize)
        kinds |= GT_DEVICE_BIT(GT_CUDA);
    for (gt_device_kind kind = GT_CPU; kind < GT_DEVICE_KINDS; kind++) {
        if (kinds & GT_DEVICE_BIT(kind))
            gt_strings_add_new(r->arena, &demands.devices, gt_device_kind_names[kind]);
    }
    return demands;
}

static void start_results(gt_run *r)
{
    const gt_coverage_rule *rule = &r->project->config->coverage;
    const gt_changes *changes = r->project->changes;
    const char *selection = is_selection(&r->project->selection) ? "only a selection ran" : NULL;
    r->results = (gt_results){
        .platform = r->platform,
        .shard = r->project->shard,
        .seed = r->options->seed,
        /* Before the tests, which may write into the tree. */
        .git = changes && changes->state ? changes->state : gt_git_read(r->arena, r->project->home),
        .coverage = {.root = r->project->root, .has_min = rule->has_min, .min = rule->min},
        .partial = changes ? "only the affected targets ran" : selection,
        .unaffected = r->project->unaffected,
        .rerun = rerun_command(r->arena, r->options),
        .rerun_is_one_target = r->options->files.count == 1,
    };
    /* A copy may have come without its repository. */
    if (!r->results.git)
        r->results.git = r->prebuilt.git;
    r->results.demands = demands_of(r);
    /* A name may be that of a case in a target that the changes left out. */
    r->results.names = changes ? gt_selection_names_among(r->arena, &r->project->selection,
                                                          r->project->request.chosen)
                               : r->project->selection.names;
    if (changes)
        r->results.coverage.changed = (gt_changed_coverage){
            r->options->since, changes->base, r->has_coverage ? selection : "coverage is off",
            .has_min = rule->has_changed_min, .min = rule->changed_min};
}

/* A run in which all passes needs no rules, but the user's own are checked at once. */
static bool open_rules(gt_run *r, bool is_needed)
{
    gt_strings files = gt_rules_files(r->arena, ".");
    if (r->rules || (!is_needed && files.count == 1))
        return true;
    r->rules = gt_rules_open(files, r->err);
    return r->rules != NULL;
}

static bool check_xfail_causes(gt_run *r)
{
    GT_EACH(const gt_choice, choice, r->project->request.chosen) {
        GT_EACH(const gt_case_rule *const, rule, choice->unit->settings->cases) {
            if (!gt_rules_check_causes(r->arena, r->rules, (*rule)->causes, r->err))
                return false;
        }
    }
    return true;
}

static void make_plan(gt_run *r)
{
    gt_machine_request needs = gt_plan_needs(&r->project->request);
    needs.cache_dir = r->state.cache;
    needs.scratch_dir = r->state.scratch;
    say_working(r, "checking compilers and devices");
    r->plan = r->options->no_build
                  ? gt_prebuilt_plan(&r->prebuilt, r->project->request, r->state.cache)
                  : gt_plan_make(r->arena, &r->project->request,
                                 gt_machine_probe(r->arena, r->supervisor, needs));
    const gt_machine *machine = r->plan->machine;
    gt_emit(r->listener, (gt_event){GT_EVENT_CHECKED, .cases = machine->checks});
    gt_facts_gather(r->arena, machine, &r->results);
    GT_EACH(const gt_device, device, r->plan->devices)
        GT_PUSH(r->arena, &r->results.devices, *device);
}

static gt_prebuilt_site site_of(const gt_run *r)
{
    return (gt_prebuilt_site){r->arena,
                              r->supervisor,
                              r->project->root,
                              r->state.scratch,
                              GT_BUILD_DIR,
                              GT_VERSION,
                              .is_shared = r->project->task_dir != NULL};
}

static bool build(gt_run *r)
{
    gt_build_options options = {
        .dir = GT_BUILD_DIR,
        .coverage = r->has_coverage,
        .jobs = r->options->jobs.given ? r->options->jobs.value : gt_system_cpu_count(),
        .listener = r->listener,
    };
    say_working(r, "building");
    if (!gt_build(r->arena, r->supervisor, r->plan, &options, r->err))
        return false;
    gt_compiled_update(r->plan, r->project->root, GT_BUILD_DIR);
    return true;
}

static bool get_programs(gt_run *r)
{
    if (r->options->no_build) {
        say_working(r, "checking the build");
        gt_prebuilt_attach(&r->prebuilt, r->plan);
        return true;
    }
    if (!r->options->build_only && !r->options->slurm)
        return build(r);
    gt_prebuilt_prepare(site_of(r), r->plan);
    return build(r) &&
           gt_prebuilt_save(site_of(r), r->plan, r->has_coverage, r->results.git, r->err);
}

static gt_schedule *start_tests(gt_run *r)
{
    /* A test on a GPU mostly waits, so even a small machine keeps every GPU busy. */
    int cores = gt_system_cpu_count(), gpus = gt_gpu_count(r->plan->gpus);
    gt_schedule_options options = {
        .root = r->project->root,
        .build_dir = gt_path_join(r->arena, r->project->root, GT_BUILD_DIR),
        .scratch_dir = r->state.scratch,
        .fixture_cache_dir = r->state.fixtures,
        .counts_dir = r->counts_dir,
        .sanitizer = r->options->sanitize ? gt_sanitizer_require(r->arena, r->plan) : NULL,
        .jobs = r->options->jobs.given ? r->options->jobs.value
                : cores > gpus         ? cores
                                       : gpus + 1,
        .timeout = r->options->timeout,
        .retries = r->options->retries,
        .seed = r->options->seed,
        .fail_fast = r->options->fail_fast,
        .listener = r->listener,
    };
    return gt_schedule_run(r->arena, r->supervisor, r->plan, &options);
}

static bool explain_failures(gt_run *r)
{
    bool is_needed = gt_diagnose_is_needed(&r->results);
    if (!open_rules(r, is_needed))
        return false;
    if (is_needed)
        gt_diagnose_cases(r->arena, r->rules, &r->results, r->plan->machine->gpus.absence,
                          r->project->root);
    return true;
}

static void judge_gate(gt_run *r)
{
    if (!r->has_coverage && !r->results.partial)
        r->results.partial = "coverage is off";
    gt_verdict_judge_gate(&r->results);
}

/* Other shards may hold the cases that a name is for, so their merge confirms it. */
static bool confirm_names(gt_run *r)
{
    return r->results.interrupted || r->results.aborted || r->results.shard.count > 1 ||
           gt_selection_confirm(r->arena, &(gt_selection){.names = r->results.names},
                                r->results.cases, r->err);
}

static void gather(gt_run *r, bool is_final)
{
    gt_results *results = &r->results;
    gt_supervisor_pause(r->supervisor, 0);
    results->interrupted = gt_supervisor_interrupted(r->supervisor);
    if (!results->interrupted)
        gt_audit_jobs(r->arena, r->plan, r->project->root);
    results->cases = gt_gather_cases(r->arena, r->plan);
    results->aborted |= is_final && !explain_failures(r);
    gt_secrets_mask_results(r->arena, r->secrets, results);
    results->seconds = gt_system_now() - r->started;
    judge_gate(r);
}

void gt_run_gather(gt_run *r)
{
    gather(r, true);
}

gt_verdict gt_run_write(gt_run *r, gt_verdict verdict)
{
    gt_source_scope scope = {r->project->root, r->project->home, GT_BUILD_DIR, r->project->units,
                             r->secrets};
    /* After --slurm, the merge has the text that the tasks chose. */
    gt_results written = r->results;
    if (!written.coverage.sources)
        written.coverage.sources = gt_sources_gather(r->arena, scope, &written);
    if (!gt_reports_write(&written, verdict, r->reports_dir, r->err))
        return (gt_verdict){GT_EXIT_USAGE, NULL};
    remove(gt_path_join(r->arena, r->reports_dir, GT_KEPT_TIMINGS));
    r->results.reports_dir = r->project->task_dir ? r->reports_dir
                             : r->options->reports
                                 ? r->options->reports
                                 : gt_project_path(r->arena, r->project, GT_REPORTS_DIR);
    return verdict;
}

static gt_verdict write_reports(gt_run *r, bool is_final)
{
    gather(r, is_final);
    gt_verdict verdict = {GT_EXIT_USAGE, NULL};
    if (!r->results.aborted && confirm_names(r))
        verdict = gt_verdict_judge(r->arena, &r->results, r->results.demands);
    return gt_run_write(r, verdict);
}

static bool remember(gt_run *r)
{
    GT_EACH(const gt_job, job, r->plan->jobs)
        gt_history_update(r->project->history, job->unit, job->cases, job->filter != NULL);
    const char *task_dir = r->project->task_dir;
    if (task_dir)
        gt_history_keep_renewed(r->project->history);
    return gt_history_save(
        r->project->history,
        task_dir ? gt_path_join(r->arena, task_dir, GT_TASK_HISTORY) : GT_HISTORY_FILE, r->err);
}

int gt_run_conclude(gt_run *r, gt_verdict verdict)
{
    gt_progress_end(&r->progress);
    gt_summary_print(&r->progress.console, &r->results, verdict);
    /* The run that submitted a task speaks for it. */
    if (r->project->task_dir)
        return r->results.reports_dir && !r->results.interrupted ? GT_EXIT_OK : (int)verdict.code;
    gt_github_report(&r->results, verdict, r->project->home);
    return verdict.code;
}

static void measure_changed_lines(gt_run *r)
{
    if (r->options->since && r->has_coverage && !r->results.coverage.problem)
        gt_changed_lines_measure(r->arena, r->project->changes, &r->project->config->coverage,
                                 &r->results.coverage);
}

/* Returns false, with an error, if gputest itself could not do its part. */
static bool run_tests(gt_run *r)
{
    gt_schedule *schedule = start_tests(r);
    if (gt_supervisor_interrupted(r->supervisor) && gt_schedule_is_tearing_down(schedule)) {
        /* Whoever interrupted may not wait for the teardowns. */
        write_reports(r, false);
        gt_emit(r->listener,
                (gt_event){GT_EVENT_NOTICE,
                           .text = "waiting for teardowns; interrupt again to stop them"});
    }
    bool ok = gt_schedule_finish(schedule, r->err);
    if (!ok || gt_schedule_was_cut_short(schedule))
        r->results.partial = r->results.coverage.changed.partial = "the run stopped early";

    bool interrupted = gt_supervisor_interrupted(r->supervisor);
    if (!interrupted && !r->results.partial)
        gt_gather_check_rules(r->arena, r->plan);
    if (!interrupted && r->has_coverage) {
        say_working(r, "reading coverage");
        gt_collect_options options = {r->project->root, r->counts_dir, r->results.shard.count > 0,
                                      r->project->config_file && !r->results.partial,
                                      r->project->units};
        gt_coverage_collect(r->arena, r->supervisor, r->plan, options, &r->results.coverage);
        measure_changed_lines(r);
    }
    return ok;
}

/* The reports are still written, so that those of an earlier run are not taken for this one's. */
static int report_unaffected(gt_run *r)
{
    start_results(r);
    measure_changed_lines(r);
    judge_gate(r);
    gt_verdict verdict = gt_verdict_judge(r->arena, &r->results, (gt_demands){0});
    if (!gt_state_make(r->arena, r->project->home, r->err))
        return GT_EXIT_USAGE;
    verdict = gt_run_write(r, verdict);
    return verdict.code == GT_EXIT_USAGE ? GT_EXIT_USAGE : gt_run_conclude(r, verdict);
}

static void open_build(gt_run *r)
{
    r->prebuilt = gt_prebuilt_open(site_of(r));
    if (r->has_coverage && !r->prebuilt.has_coverage)
        gt_emit(r->listener,
                (gt_event){GT_EVENT_NOTICE,
                           .text = "the build was made with --no-coverage, so none is measured"});
    r->has_coverage &= r->prebuilt.has_coverage;
}

static int run_stages(gt_run *r)
{
    /* The run that held the lock may have written some meanwhile. */
    gt_reports_dir_invalidate(r->arena, r->options, r->project);
    if (!gt_project_choose(r->arena, r->options, r->project, r->err) || !open_rules(r, false) ||
        !check_xfail_causes(r) || !gt_fs_make_dirs(r->reports_dir, r->err))
        return GT_EXIT_USAGE;
    if (r->project->notice)
        gt_emit(r->listener, (gt_event){GT_EVENT_NOTICE, .text = r->project->notice});
    if (r->project->unaffected)
        return report_unaffected(r);
    if (r->options->no_build)
        open_build(r);
    start_results(r);
    /* Only now, so that git does not see the mark as a change. */
    gt_reports_mark_unfinished(r->reports_dir, true);
    make_plan(r);
    if (!get_programs(r))
        return GT_EXIT_USAGE;
    if (r->options->build_only)
        return gt_run_report_build(r);
    if (r->options->slurm && gt_run_has_work(r))
        return gt_run_on_slurm(r);

    r->results.aborted = !run_tests(r);
    gt_verdict verdict = write_reports(r, true);
    if (!remember(r))
        verdict = (gt_verdict){GT_EXIT_USAGE, NULL};
    return gt_run_conclude(r, verdict);
}

int gt_command_run(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    gt_run r = {arena,
                options,
                project,
                .progress.console = gt_console_open(stdout),
                .started = gt_system_now(),
                .has_coverage = !options->no_coverage,
                .err = err};
    r.platform = gt_facts_platform(arena, err);
    if (!r.platform || (options->slurm && !gt_array_is_possible(arena, err)))
        return GT_EXIT_USAGE;
    r.listener = (gt_listener){gt_progress_on_event, &r.progress};
    r.secrets = gt_secrets_find(arena, project->config->files);
    r.reports_dir = gt_reports_dir(arena, options, project);
    /* With nothing to run, a supervisor is needed only to wait for another run. */
    if (project->changes && !gt_project_choose(arena, options, project, err))
        return GT_EXIT_USAGE;
    if (project->unaffected && (project->task_dir || gt_state_try_lock(arena, project->root)))
        return report_unaffected(&r);

    gt_watchdog_start();
    r.supervisor = gt_supervisor_open();
    int status;
    if (project->task_dir
            ? gt_state_open_task(arena, project->root, project->task_dir, options->shard.index,
                                 &r.state, err)
            : gt_state_open(arena, r.supervisor, project->root, r.listener, &r.state, err)) {
        /* An earlier build may count, wanted or not, and would write to where it was made. */
        if (r.has_coverage || options->no_build)
            r.counts_dir = gt_path_join(arena, r.state.scratch, "counts");
        status = run_stages(&r);
        gt_prebuilt_close(&r.prebuilt);
        gt_rules_close(r.rules);
        gt_state_close(&r.state);
    } else {
        status = err->message ? GT_EXIT_USAGE : GT_EXIT_INTERRUPTED;
    }
    gt_progress_end(&r.progress);
    gt_supervisor_close(r.supervisor);
    return status;
}
