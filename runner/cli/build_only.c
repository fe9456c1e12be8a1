/* `gputest run --build-only`: its verdict is on the build, and its reports claim no pass. */
#include "base/text.h"
#include "cli/run.h"
#include "github/github.h"
#include "terminal/summary.h"

#include <string.h>

static const gt_cause postponed = {GT_CAUSE_NOT_RUN, "--build-only runs no test",
                                   .hint = "run them with 'gputest run --no-build'"};

/* The results as if every built test had passed. Framework checks are left to the machine that runs
 * the tests, and a required cuda:N becomes cuda, since there may be no GPU here. */
static gt_results as_if_passed(gt_arena *arena, const gt_results *results,
                               const gt_machine *machine)
{
    gt_results view = *results;
    view.cases = (gt_cases){0};
    view.requirements.devices = (gt_strings){0};
    GT_EACH(const char *const, name, results->requirements.devices)
        gt_strings_add_new(arena, &view.requirements.devices,
                           gt_device_is_named(*name, "cuda") ? "cuda" : *name);
    GT_EACH(gt_case *const, each, results->cases) {
        if (gt_case_is_check(*each) && gt_machine_framework(machine, (*each)->name))
            continue;
        gt_case *copy = memcpy(gt_arena_alloc(arena, sizeof *copy), *each, sizeof *copy);
        if (copy->cause.message == postponed.message) {
            copy->status = GT_PASSED;
            copy->cause = (gt_cause){0};
        }
        GT_PUSH(arena, &view.cases, copy);
    }
    return view;
}

/* NULL if there are no programs. */
static const char *describe_programs(gt_arena *arena, const gt_plan *plan)
{
    gt_strings devices = {0};
    const gt_target *last = NULL;
    size_t targets = 0;
    GT_EACH(const gt_job, job, plan->jobs) {
        if (!job->program)
            continue;
        targets += job->unit->target != last;
        last = job->unit->target;
        gt_strings_add_new(arena, &devices, gt_device_kind_names[job->unit->kind]);
    }
    return targets ? gt_format(arena, "Built %zu target%s for %s.", targets,
                               gt_text_plural(targets), gt_strings_join(arena, devices, ", "))
                   : NULL;
}

static gt_verdict judge(const gt_run *r, const gt_results *view)
{
    gt_verdict verdict = gt_verdict_judge(r->arena, view, view->requirements);
    const char *built = describe_programs(r->arena, r->plan);
    bool has_builds = false;
    GT_EACH(const gt_job, job, r->plan->jobs)
        has_builds |= gt_unit_is_built(job->unit);
    if (r->results.aborted)
        return (gt_verdict){GT_EXIT_USAGE, NULL};
    if (has_builds && !built && (verdict.code == GT_EXIT_OK || verdict.code == GT_EXIT_INCOMPLETE))
        return (gt_verdict){GT_EXIT_INCOMPLETE, "nothing could be built"};
    if (verdict.code == GT_EXIT_OK)
        verdict.reason = gt_format(r->arena, "%s No test ran: 'gputest run --no-build' runs them.",
                                   built ? built : "No target needs a build.");
    return verdict;
}

int gt_run_report_build(gt_run *r)
{
    GT_EACH(gt_job, job, r->plan->jobs) {
        if (!job->cases.count)
            gt_job_settle(r->arena, job, GT_SKIPPED, postponed);
    }
    r->results.partial = r->results.coverage.changed.partial = "it was only built";
    gt_run_gather(r);
    gt_results view = as_if_passed(r->arena, &r->results, r->plan->machine);
    gt_verdict verdict = gt_run_write(r, judge(r, &view));

    const gt_console *console = &r->progress.console;
    gt_progress_end(&r->progress);
    gt_problems_print(console, &view);
    gt_console_print(console, verdict.code == GT_EXIT_OK ? GT_GOOD : GT_BAD, "\n%s\n",
                     gt_summary_verdict(r->arena, &r->results, verdict));
    gt_github_report(&r->results, verdict, r->project->home);
    return verdict.code;
}
