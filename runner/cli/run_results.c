/* Fills in, judges and reports the results of a run. */
#include "base/path.h"
#include "cli/baseline.h"
#include "cli/rerun.h"
#include "cli/run.h"
#include "diagnose/cases.h"
#include "folder/files.h"
#include "github/github.h"
#include "machine/git.h"
#include "plan/gather.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "redact/sources.h"
#include "results/compare.h"
#include "schedule/audit.h"
#include "terminal/summary.h"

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

static gt_requirements requirements_of(const gt_run *r)
{
    gt_requirements requirements = {.only_checks =
                                        gt_selection_is_only_checks(&r->project->selection)};
    gt_strings_add_all(r->arena, &requirements.devices, r->options->required);
    unsigned kinds = r->project->config->required & selected_devices(r->project);
    if (r->options->sanitize)
        kinds |= GT_DEVICE_BIT(GT_CUDA);
    for (gt_device_kind kind = GT_CPU; kind < GT_DEVICE_KINDS; kind++) {
        if (kinds & GT_DEVICE_BIT(kind))
            gt_strings_add_new(r->arena, &requirements.devices, gt_device_kind_names[kind]);
    }
    return requirements;
}

/* The hook's own choice of devices and tags does no harm if it has left out no test that counts. */
static const char *why_changes_are_partial(const gt_run *r)
{
    return is_selection(&r->options->selection) || r->project->lacks_affected
               ? "only a selection ran"
               : NULL;
}

void gt_run_start_results(gt_run *r)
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
        .rerun = gt_options_rerun_command(r->arena, r->options),
        .rerun_is_one_target = r->options->files.count == 1,
    };
    /* A copy may have come without its repository. */
    if (!r->results.git)
        r->results.git = r->prebuilt.git;
    r->results.requirements = requirements_of(r);
    /* A name may be that of a case in a target that the changes left out. */
    r->results.names = changes ? gt_selection_names_among(r->arena, &r->project->selection,
                                                          r->project->request.chosen)
                               : r->project->selection.names;
    if (changes)
        r->results.coverage.changed =
            (gt_changed_coverage){r->options->since ? r->options->since : "HEAD", changes->base,
                                  r->has_coverage ? why_changes_are_partial(r) : GT_COVERAGE_IS_OFF,
                                  .has_min = rule->has_changed_min, .min = rule->changed_min};
}

bool gt_run_open_rules(gt_run *r, bool is_needed)
{
    gt_strings files = gt_rules_files(r->arena, ".");
    if (r->rules || (!is_needed && files.count == 1))
        return true;
    r->rules = gt_rules_open(files, r->err);
    return r->rules != NULL;
}

static bool explain_failures(gt_run *r)
{
    bool is_needed = gt_diagnose_is_needed(&r->results);
    if (!gt_run_open_rules(r, is_needed))
        return false;
    if (is_needed)
        gt_diagnose_cases(r->arena, r->rules, &r->results, r->plan->machine->gpus.absence,
                          r->project->root);
    return true;
}

bool gt_run_open_baseline(gt_run *r)
{
    /* The run that submitted a task makes the comparison. */
    if (!r->options->compare || r->project->task_dir)
        return true;
    const char *dir = gt_path_join(r->arena, r->project->start_dir, r->options->compare);
    r->baseline = gt_baseline_read(r->arena, dir, r->err);
    return r->baseline != NULL;
}

void gt_run_compare(gt_run *r)
{
    if (r->baseline)
        gt_compare(r->arena, &r->results, r->baseline, r->options->compare);
}

void gt_run_judge_gate(gt_run *r)
{
    if (!r->has_coverage && !r->results.partial)
        r->results.partial = GT_COVERAGE_IS_OFF;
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
    gt_acceptor_survey(r->acceptor, r->plan, r->project->units, r->options->sanitize);
    results->acceptances = r->acceptor->entries;
    gt_acceptances_review(results);
    gt_secrets_mask_results(r->arena, r->secrets, results);
    results->seconds = gt_system_now() - r->started;
    gt_run_judge_gate(r);
    gt_run_compare(r);
}

void gt_run_gather(gt_run *r)
{
    gather(r, true);
}

static bool note_reports_dir(const gt_run *r)
{
    const char *path = gt_path_join(r->arena, r->project->home, GT_LAST_REPORTS_FILE);
    if (r->project->task_dir)
        return true;
    remove(path);
    return !r->options->reports || gt_fs_update(path, r->reports_dir, r->err);
}

gt_verdict gt_run_write(gt_run *r, gt_verdict verdict)
{
    gt_source_scope scope = {r->project->root, r->project->home, GT_BUILD_DIR, r->project->units,
                             r->secrets};
    /* After --slurm, the merge has the text that the tasks chose. */
    gt_results written = r->results;
    if (!written.coverage.sources)
        written.coverage.sources = gt_sources_gather(r->arena, scope, &written);
    if (!gt_reports_write(&written, verdict, r->reports_dir, r->err) || !note_reports_dir(r))
        return (gt_verdict){GT_EXIT_USAGE, NULL};
    r->results.reports_dir = r->project->task_dir ? r->reports_dir
                             : r->options->reports
                                 ? r->options->reports
                                 : gt_project_path(r->arena, r->project, GT_REPORTS_DIR);
    return verdict;
}

gt_verdict gt_run_judge_and_write(gt_run *r, bool is_final)
{
    gather(r, is_final);
    gt_verdict verdict = {GT_EXIT_USAGE, NULL};
    if (!r->results.aborted && confirm_names(r))
        verdict = gt_verdict_judge(r->arena, &r->results, r->results.requirements);
    return gt_run_write(r, verdict);
}

int gt_run_conclude(gt_run *r, gt_verdict verdict)
{
    gt_progress_end(&r->progress);
    gt_summary_print(&r->progress.console, &r->results, verdict);
    /* The run that submitted the task reports to GitHub. */
    if (r->project->task_dir)
        return r->results.reports_dir && !r->results.interrupted ? GT_EXIT_OK : (int)verdict.code;
    gt_github_report(&r->results, verdict, r->project->home);
    return verdict.code;
}
