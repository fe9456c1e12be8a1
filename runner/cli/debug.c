/* `gputest debug`: trial runs find the case, its first finding, and a front end that shows it. A
 * last run then hands the case's process to the debugger. */
#include "base/path.h"
#include "base/text.h"
#include "cli/debug_run.h"
#include "debug/suspect.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "platform/watchdog.h"
#include "results/verdict.h"

#include <string.h>

enum { MOST_NAMES = 6 };

static void tell(gt_debug_session *s, const char *text)
{
    gt_progress_on_event(
        &s->progress,
        &(gt_event){GT_EVENT_NOTICE, .text = gt_secrets_mask(s->arena, s->secrets, text)});
}

static int preference_of(const gt_debug_session *s, const gt_unit *unit)
{
    static const int usual[GT_DEVICE_KINDS] = {[GT_SIM] = 3, [GT_CUDA] = 2, [GT_CPU] = 1};
    const gt_history_entry *last_run = gt_history_find(s->project->history, unit);
    bool can_run = unit->kind != GT_CUDA || s->machine->gpus.list.count;
    return !can_run
               ? -1
               : usual[unit->kind] + (last_run && last_run->failed.count ? GT_DEVICE_KINDS : 0);
}

static void keep_one_device(gt_debug_session *s)
{
    gt_choices *chosen = &s->project->request.chosen;
    const gt_unit *best = NULL;
    uint32_t kept = 0;
    GT_EACH(const gt_choice, choice, *chosen)
        best =
            !best || preference_of(s, choice->unit) > preference_of(s, best) ? choice->unit : best;
    if (!best)
        return;
    GT_EACH(const gt_choice, choice, *chosen) {
        if (choice->unit->kind == best->kind)
            chosen->items[kept++] = *choice;
    }
    chosen->count = kept;
    s->debugger.kind = best->kind;
}

static const char *describe(gt_debug_session *s, const gt_cause *cause)
{
    return gt_format(s->arena, "%s%s%s%s",
                     cause->file ? gt_format(s->arena, "%s:%d: ", cause->file, cause->line) : "",
                     cause->id, cause->message ? ": " : "", cause->message ? cause->message : "");
}

/* Says why none of the cases can be opened, and returns the exit status. */
static int explain_refusal(gt_debug_session *s, gt_cases cases)
{
    gt_strings names = {0};
    GT_EACH(gt_case *, each, cases) {
        const gt_case *c = *each;
        if (c->status == GT_ERROR || (c->status == GT_SKIPPED && c->is_whole_target)) {
            tell(s, gt_format(s->arena, "%s cannot run on %s: %s", gt_case_full_name(s->arena, c),
                              c->device, describe(s, &c->cause)));
            return c->status == GT_ERROR ? GT_EXIT_FAILED : GT_EXIT_INCOMPLETE;
        }
        if (names.count < MOST_NAMES)
            gt_strings_add(s->arena, &names, gt_case_full_name(s->arena, c));
    }
    if (names.count == 1) {
        tell(s, gt_format(s->arena, "%s did not run: %s", names.items[0],
                          describe(s, &cases.items[0]->cause)));
        return GT_EXIT_INCOMPLETE;
    }
    if (!cases.count) {
        gt_error_set(s->err, GT_NOWHERE, "no case has that name");
        gt_error_set_hint(s->err, "'gputest list' shows those that are known");
        return GT_EXIT_USAGE;
    }
    gt_error_set(s->err, GT_NOWHERE, "that stands for %u cases, and none of them fails",
                 cases.count);
    gt_error_set_hint(s->err, "name one, such as %s", gt_strings_join(s->arena, names, ", "));
    return GT_EXIT_USAGE;
}

static bool narrow_to(gt_debug_session *s, const gt_case *tested)
{
    gt_selection *selection = &s->project->selection;
    *selection = (gt_selection){.devices = selection->devices};
    gt_strings_add(s->arena, &selection->names,
                   tested->is_selectable ? gt_case_full_name(s->arena, tested) : tested->target);
    if (!selection->devices.count)
        gt_strings_add(s->arena, &selection->devices, gt_device_kind_names[s->debugger.kind]);
    s->project->request.chosen = (gt_choices){0};
    if (!gt_selection_apply(s->arena, selection, s->project->history, s->project->units,
                            &s->project->request.chosen, s->err))
        return false;
    keep_one_device(s);
    return true;
}

static void fall_back(gt_debug_session *s, const char *why)
{
    s->debugger.engine = GT_ENGINE_PTX;
    tell(s, gt_format(s->arena,
                      "the source front end %s\nso gdb cannot see the kernel's variables: the "
                      "simulator shows its call stack and arguments",
                      why));
}

static const char *why_not_built(gt_debug_session *s, gt_cases cases)
{
    GT_EACH(gt_case *, each, cases) {
        const gt_cause *cause = &(*each)->cause;
        if ((*each)->status == GT_ERROR || gt_text_equal(cause->id, GT_CAUSE_SIM_UNSUPPORTED))
            return gt_format(s->arena, "cannot run this case (%.*s)",
                             (int)strcspn(describe(s, cause), "\n"), describe(s, cause));
    }
    return NULL;
}

static bool try_source_engine(gt_debug_session *s)
{
    gt_cases cases;
    if (!gt_debug_run(s, GT_ENGINE_SOURCE, true, &cases))
        return false;
    const gt_finding *wanted = s->debugger.finding;
    const char *why = why_not_built(s, cases);
    if (!why && wanted && !gt_suspect_find_again(cases, wanted))
        why = "does not see this finding";
    if (why)
        fall_back(s, why);
    return true;
}

/* Returns GT_EXIT_OK if there is now one case, and something to stop at if it has that. */
static int investigate(gt_debug_session *s)
{
    gt_cases cases;
    if (!gt_debug_run(s, s->options->engine, true, &cases))
        return GT_EXIT_INTERRUPTED;
    gt_suspect suspect = gt_suspect_choose(cases);
    if (!suspect.tested)
        return explain_refusal(s, cases);
    const gt_case *tested = suspect.tested;
    const gt_cause *cause = suspect.finding ? &suspect.finding->cause : &tested->cause;
    tell(s, gt_format(s->arena, "debugging %s on %s%s\n%s", gt_case_full_name(s->arena, tested),
                      tested->device,
                      cases.count > 1 ? gt_format(s->arena, ", out of %u cases", cases.count) : "",
                      cause->id ? describe(s, cause)
                                : "it passes, so gdb will let it run to its end"));
    s->debugger.finding = suspect.finding;
    s->debugger.had_trial = true;
    bool has_choice = s->debugger.kind == GT_SIM && !s->options->engine;
    bool ok = narrow_to(s, tested) &&
              (!has_choice || tested->engine == GT_ENGINE_SOURCE ||
               !(suspect.finding || tested->launches) ||
               gt_text_equal(cause->id, GT_CAUSE_TIMEOUT) || try_source_engine(s));
    return ok ? GT_EXIT_OK : GT_EXIT_INTERRUPTED;
}

static int open_case(gt_debug_session *s)
{
    gt_cases cases;
    bool is_fallback = s->debugger.engine == GT_ENGINE_PTX && !s->options->engine;
    if (!gt_debug_run(s, is_fallback ? GT_ENGINE_UNKNOWN : s->debugger.engine, false, &cases))
        return GT_EXIT_INTERRUPTED;
    const char *why =
        s->debugger.engine == GT_ENGINE_SOURCE && !s->options->engine && !s->has_started
            ? why_not_built(s, cases)
            : NULL;
    if (why) {
        fall_back(s, why);
        return open_case(s);
    }
    if (!s->has_started)
        return explain_refusal(s, cases);
    gt_progress_end(&s->progress);
    GT_EACH(const char *, command, s->commands)
        puts(*command);
    return s->has_failed ? GT_EXIT_FAILED : GT_EXIT_OK;
}

static bool find_debugger(gt_debug_session *s)
{
    const char *name = gt_debugger_name(s->debugger.kind);
    const gt_compiler *nvcc = s->machine->nvcc;
    const char *found = gt_system_find_program(s->arena, name, NULL);
    const char *real = !found && nvcc && nvcc->path ? gt_fs_real_path(s->arena, nvcc->path) : NULL;
    found = real ? gt_system_find_program(s->arena, name, gt_path_dir(s->arena, real)) : found;
    s->debugger.program = found ? found : name;
    if (found || s->options->print)
        return true;
    gt_error_set(s->err, GT_NOWHERE, "'debug' needs %s, which is not on PATH", name);
    return GT_HINT(s->err, "install the package %s", name);
}

static bool prepare(gt_debug_session *s)
{
    gt_project *project = s->project;
    s->scratch = gt_path_join(s->arena, project->root, GT_DEBUG_DIR "/tmp");
    s->debugger.script = gt_path_join(s->arena, s->scratch, "commands.gdb");
    gt_fs_remove_tree(s->scratch);
    s->acceptor = gt_acceptor_open(s->arena, s->err);
    if (!s->acceptor || !gt_project_choose(s->arena, s->options, project, s->err))
        return false;
    if (!project->request.chosen.count)
        return GT_FAIL(s->err, GT_NOWHERE, "no target has that name on that device");
    gt_machine_request needs = gt_plan_needs(&project->request);
    needs.cache_dir = s->state.cache;
    needs.scratch_dir = s->state.scratch;
    s->machine = gt_machine_probe(s->arena, s->supervisor, needs);
    keep_one_device(s);
    if (s->debugger.kind == GT_SIM)
        s->debugger.engine = s->options->engine ? s->options->engine : GT_ENGINE_SOURCE;
    else if (s->options->engine)
        return GT_FAIL(s->err, GT_NOWHERE, "--engine is for sim, and this case is on %s",
                       gt_device_kind_names[s->debugger.kind]);
    return find_debugger(s);
}

int gt_command_debug(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    if (gt_system_is("windows")) {
        gt_error_set(err, GT_NOWHERE, "'debug' does not work on Windows");
        return GT_EXIT_USAGE;
    }
    gt_watchdog_start();
    gt_debug_session s = {arena,
                          options,
                          project,
                          gt_supervisor_open(),
                          .progress.console = gt_console_open(stderr),
                          .secrets = gt_secrets_find(arena, project->config->files),
                          .err = err};
    int status = GT_EXIT_INTERRUPTED;
    if (gt_state_open(arena, s.supervisor, project->root,
                      (gt_listener){gt_debug_show_builds, &s.progress}, &s.state, err)) {
        status = !prepare(&s) ? GT_EXIT_USAGE : options->print ? GT_EXIT_OK : investigate(&s);
        status = status == GT_EXIT_OK ? open_case(&s) : status;
        gt_state_close(&s.state);
    }
    gt_progress_end(&s.progress);
    gt_supervisor_close(s.supervisor);
    return err->message ? GT_EXIT_USAGE : status;
}
