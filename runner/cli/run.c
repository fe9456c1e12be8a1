/* `gputest run`: the stages in their order. */
#include "cli/run.h"

#include "base/path.h"
#include "build/build.h"
#include "changes/compiled.h"
#include "changes/lines.h"
#include "cli/machine_info.h"
#include "cli/reports_dir.h"
#include "coverage/collect.h"
#include "folder/stale.h"
#include "plan/gather.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "sanitize/tool.h"
#include "schedule/schedule.h"
#include "slurm/array.h"

static void show_status(const gt_run *r, const char *text)
{
    gt_emit(r->listener, (gt_event){GT_EVENT_WORKING, .text = text});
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
    show_status(r, "checking compilers and devices");
    r->plan = r->options->no_build
                  ? gt_prebuilt_plan(&r->prebuilt, r->project->request, r->state.cache)
                  : gt_plan_make(r->arena, &r->project->request,
                                 gt_machine_probe(r->arena, r->supervisor, needs));
    const gt_machine *machine = r->plan->machine;
    gt_emit(r->listener, (gt_event){GT_EVENT_CHECKED, .cases = machine->checks});
    gt_machine_info_gather(r->arena, machine, &r->results);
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

/* `handover` may be NULL. */
static bool build(gt_run *r, gt_handover *handover)
{
    gt_build_options options = {
        .dir = GT_BUILD_DIR,
        .units = r->project->units,
        .coverage = r->has_coverage,
        .jobs = r->options->jobs.given ? r->options->jobs.value : gt_system_cpu_count(),
        .listener = r->listener,
        .handover = handover,
        .verbose = r->options->verbose,
    };
    show_status(r, "building");
    if (!gt_build(r->arena, r->supervisor, r->plan, &options, r->err))
        return false;
    gt_compiled_update(r->plan, r->project->root, GT_BUILD_DIR);
    return true;
}

/* For a run whose tests are not built and run in one go. */
static bool get_programs(gt_run *r)
{
    if (r->options->no_build) {
        show_status(r, "checking the build");
        gt_prebuilt_attach(&r->prebuilt, r->plan);
        return true;
    }
    gt_prebuilt_prepare(site_of(r), r->plan);
    return build(r, NULL) &&
           gt_prebuilt_save(site_of(r), r->plan, r->has_coverage, r->results.git, r->err);
}

static gt_schedule *open_schedule(gt_run *r)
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
        .repeat = r->options->repeat.value,
        .schedule = r->options->schedule.value,
        .fail_fast = r->options->fail_fast,
        .acceptor = r->acceptor,
        .listener = r->listener,
    };
    return gt_schedule_open(r->arena, r->supervisor, r->plan, &options);
}

static bool build_and_start_tests(gt_run *r, gt_schedule *schedule)
{
    if (build(r, &(gt_handover){gt_schedule_admit, .context = schedule}))
        return true;
    gt_schedule_cancel(schedule);
    return false;
}

static bool save_history(gt_run *r)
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

static void measure_changed_lines(gt_run *r)
{
    gt_strings devices = r->project->selection.devices;
    if (r->project->changes && r->has_coverage && !r->results.coverage.problem)
        gt_changed_lines_measure(r->arena, r->project->changes, &r->project->config->coverage,
                                 !devices.count || gt_strings_contain(devices, "sim"),
                                 &r->results.coverage);
}

/* Returns false, with an error, if gputest itself could not do its part. */
static bool run_tests(gt_run *r, gt_schedule *schedule)
{
    gt_schedule_run(schedule);
    if (gt_supervisor_interrupted(r->supervisor) && gt_schedule_is_tearing_down(schedule)) {
        /* Whoever interrupted may not wait for the teardowns. */
        gt_run_judge_and_write(r, false);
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
        show_status(r, "reading coverage");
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
    gt_run_start_results(r);
    measure_changed_lines(r);
    gt_run_judge_gate(r);
    gt_verdict verdict = gt_verdict_judge(r->arena, &r->results, (gt_requirements){0});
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
    /* The run that held the lock may have written reports meanwhile. */
    gt_reports_dir_invalidate(r->arena, r->options, r->project);
    r->acceptor = gt_acceptor_open(r->arena, r->err);
    if (!r->acceptor || !gt_project_choose(r->arena, r->options, r->project, r->err) ||
        !gt_run_open_baseline(r) || !gt_run_open_rules(r, false) || !check_xfail_causes(r) ||
        !gt_fs_make_dirs(r->reports_dir, r->err))
        return GT_EXIT_USAGE;
    if (r->project->notice)
        gt_emit(r->listener, (gt_event){GT_EVENT_NOTICE, .text = r->project->notice});
    if (r->project->unaffected)
        return report_unaffected(r);
    if (r->options->no_build)
        open_build(r);
    gt_run_start_results(r);
    /* Only now, so that git does not see the mark as a change. */
    gt_reports_mark_unfinished(r->reports_dir, true);
    make_plan(r);
    bool builds_apart = r->options->no_build || r->options->build_only || r->options->slurm;
    if (builds_apart && !get_programs(r))
        return GT_EXIT_USAGE;
    if (r->options->build_only)
        return gt_run_report_build(r);
    if (r->options->slurm && gt_run_has_work(r))
        return gt_run_on_slurm(r);

    gt_schedule *schedule = open_schedule(r);
    if (!builds_apart && !build_and_start_tests(r, schedule))
        return GT_EXIT_USAGE;
    r->results.aborted = !run_tests(r, schedule);
    gt_verdict verdict = gt_run_judge_and_write(r, true);
    if (!gt_run_record(r) || !save_history(r))
        verdict = (gt_verdict){GT_EXIT_USAGE, NULL};
    return gt_run_conclude(r, verdict);
}

/* The builds' own output shows their steps. */
static void show_all_but_steps(void *progress, const gt_event *event)
{
    if (event->kind != GT_EVENT_BUILDING)
        gt_progress_on_event(progress, event);
}

static void show_everything(gt_run *r)
{
    r->progress.console.width = 0;
    r->listener.on_event = show_all_but_steps;
    r->verbose = (gt_verbose){&r->progress.console, r->secrets};
    gt_supervisor_observe(r->supervisor, gt_verbose_observer(&r->verbose));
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
    r.platform = gt_machine_info_platform(arena, err);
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
    if (options->verbose)
        show_everything(&r);
    int status;
    if (project->task_dir
            ? gt_state_open_task(arena, project->root, project->task_dir, options->shard.index,
                                 &r.state, err)
            : gt_state_open(arena, r.supervisor, project->root, r.listener, &r.state, err)) {
        /* A prebuilt program may be instrumented even if coverage is off, and would write its
         * counts to its build path. */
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
