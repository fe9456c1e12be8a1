#include "cli/debug_run.h"

#include "base/path.h"
#include "base/text.h"
#include "build/build.h"
#include "cli/command_text.h"
#include "plan/ctest.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "schedule/schedule.h"

#include <string.h>

/* A case that hangs should not keep its user waiting for its whole time limit. */
enum { TRIAL_SECONDS = 30 };

void gt_debug_show_builds(void *progress, const gt_event *event)
{
    if (event->kind != GT_EVENT_FINISHED && event->kind != GT_EVENT_CHECKED)
        gt_progress_on_event(progress, event);
}

/* With `engine` on `sim`, and with debugging information for kernels on a GPU. */
static const gt_unit *for_debugging(gt_arena *arena, const gt_unit *unit, gt_engine engine)
{
    gt_settings *settings =
        memcpy(gt_arena_alloc(arena, sizeof *settings), unit->settings, sizeof *settings);
    gt_unit *copy = memcpy(gt_arena_alloc(arena, sizeof *copy), unit, sizeof *copy);
    copy->settings = settings;
    if (engine)
        settings->sim_engine = gt_engine_names[engine];
    if (unit->kind == GT_CUDA) {
        settings->cuda_flags.capacity = settings->cuda_flags.count; /* so that a push copies them */
        GT_PUSH(arena, &settings->cuda_flags, (gt_word){.text = "-G"});
    }
    return copy;
}

static double trial_limit(gt_choices chosen)
{
    double limit = 0;
    GT_EACH(const gt_choice, choice, chosen) {
        double own = choice->unit->settings->timeout;
        own = own > 0 && own < TRIAL_SECONDS ? own : TRIAL_SECONDS;
        limit = own > limit ? own : limit;
    }
    return limit;
}

/* CTest's tests for setting up and cleaning up come along with the one that was chosen. */
static bool is_chosen(const gt_job *job)
{
    const gt_ctest *test = job->unit->test;
    const gt_case_filter *filter = job->whole ? job->whole->filter : NULL;
    return !test || (!test->sets_up.count && !test->cleans_up.count) ||
           (filter && gt_case_filter_accepts(filter, job->unit->variant));
}

static void start_debugger(gt_debug_session *s, gt_child_options process)
{
    gt_exit status = {0};
    gt_buffer line = {0};
    gt_buffer_puts(&line, "cd ");
    gt_text_quote_shell(&line, process.dir);
    process.dir = NULL;
    gt_buffer_printf(&line, " && exec %s", gt_command_text(s->arena, s->secrets, &process));
    gt_progress_end(&s->progress);
    gt_spawn_wait(gt_system_shell_command(s->arena, gt_buffer_finish(&line, s->arena)), &status,
                  s->err);
    s->has_failed = status.code || status.signal;
}

static bool take_process(void *context, gt_role role, const gt_job *job,
                         const gt_child_options *offered)
{
    gt_debug_session *s = context;
    gt_child_options process = *offered;
    process.dir = process.dir ? process.dir : s->project->root;
    bool is_case = role == GT_ROLE_TEST && is_chosen(job);
    if (is_case && s->has_started) {
        gt_error_set(s->err, GT_NOWHERE, "that is more than one case, and 'debug' opens one");
        gt_error_set_hint(s->err, "'gputest list' shows their names");
        return true;
    }
    if (is_case && !gt_debugger_wrap(s->arena, &s->debugger, job->unit, &process, s->err))
        return true;
    s->has_started |= is_case;
    if (s->options->print)
        gt_strings_add(s->arena, &s->commands, gt_command_text(s->arena, s->secrets, &process));
    else if (is_case)
        start_debugger(s, process);
    return is_case || s->options->print;
}

static bool run_plan(gt_debug_session *s, gt_plan *plan, const char *build_dir, bool is_trial)
{
    const char *scratch = gt_format(s->arena, "%s/%d", s->scratch, ++s->runs);
    gt_schedule_options options = {
        .root = s->project->root,
        .build_dir = gt_path_join(s->arena, s->project->root, build_dir),
        .scratch_dir = scratch,
        .fixture_cache_dir = s->options->print ? scratch : s->state.fixtures,
        .counts_dir = gt_path_join(s->arena, scratch, "counts"),
        .jobs = is_trial ? gt_system_cpu_count() : 1,
        .timeout = is_trial ? trial_limit(s->project->request.chosen) : 0,
        .retries = {0, true},
        .seed = s->options->seed,
        .schedule = s->options->schedule.value,
        .acceptor = s->acceptor,
        .listener = {gt_debug_show_builds, &s->progress},
        .takeover = {is_trial ? NULL : take_process, s},
    };
    if (!gt_fs_make_dirs(scratch, s->err))
        return false;
    gt_schedule *schedule = gt_schedule_open(s->arena, s->supervisor, plan, &options);
    gt_schedule_run(schedule);
    return gt_schedule_finish(schedule, s->err) && !s->err->message;
}

static void add_cases(gt_arena *arena, const gt_job *job, gt_cases *cases)
{
    GT_EACH(gt_job *const, part, job->parts)
        add_cases(arena, *part, cases);
    for (uint32_t i = 0; !job->parts.count && is_chosen(job) && i < job->cases.count; i++)
        GT_PUSH(arena, cases, job->cases.items[i]);
}

/* A trial with no engine shares the build of `gputest run`. Builds for coverage are those without
 * optimisation. */
bool gt_debug_run(gt_debug_session *s, gt_engine engine, bool is_trial, gt_cases *cases)
{
    bool is_usual = !engine && (is_trial || s->debugger.kind != GT_CUDA);
    gt_plan_request request = s->project->request;
    request.chosen = (gt_choices){0};
    request.spread = true;
    GT_EACH(const gt_choice, choice, s->project->request.chosen)
        GT_PUSH(s->arena, &request.chosen,
                (gt_choice){is_usual ? choice->unit : for_debugging(s->arena, choice->unit, engine),
                            choice->filter});
    gt_plan *plan = gt_plan_make(s->arena, &request, s->machine);
    gt_build_options build = {is_usual ? GT_BUILD_DIR : GT_DEBUG_DIR "/build", s->project->units,
                              .coverage = true, .jobs = gt_system_cpu_count(),
                              .listener = {gt_debug_show_builds, &s->progress}};
    if (!gt_build(s->arena, s->supervisor, plan, &build, s->err) ||
        !run_plan(s, plan, build.dir, is_trial))
        return false;
    *cases = (gt_cases){0};
    GT_EACH(const gt_job, job, plan->jobs)
        add_cases(s->arena, job, cases);
    return s->has_started || !gt_supervisor_interrupted(s->supervisor);
}
