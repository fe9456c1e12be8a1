/* --changed, --since and --staged: what they do to the project before it is run or listed. */
#include "base/path.h"
#include "base/text.h"
#include "changes/affected.h"
#include "changes/staged.h"
#include "cli/project.h"
#include "cli/reports_dir.h"
#include "cli/state.h"
#include "platform/fs.h"

static void print_notice(void *context, const gt_event *event)
{
    (void)context;
    fprintf(stderr, "%s\n", event->text);
}

/* One run at a time may use the copy. */
static bool wait_for_project(gt_arena *arena, const gt_options *options, const gt_project *project,
                             gt_error *err)
{
    gt_supervisor *supervisor = gt_supervisor_open();
    gt_state state;
    bool ok = gt_state_open(arena, supervisor, project->home, (gt_listener){print_notice, NULL},
                            &state, err);
    if (ok)
        gt_state_close(&state);
    /* The run that held the lock may have written reports meanwhile. */
    if (ok && options->command == GT_COMMAND_RUN)
        gt_reports_dir_invalidate(arena, options, project);
    gt_supervisor_close(supervisor);
    return ok;
}

static bool is_staged(gt_arena *arena, const gt_project *project, const char *file, gt_error *err)
{
    if (gt_fs_is_file(gt_path_join(arena, project->root, file)))
        return true;
    const char *shown = gt_project_path(arena, project, file);
    gt_error_set(err, GT_NOWHERE, "--staged tests what is in git's index, and '%s' is not", shown);
    return GT_HINT(err, "git add %s", shown);
}

static bool enter_copy(gt_arena *arena, const gt_options *options, const gt_repository *repository,
                       gt_project *project, gt_error *err)
{
    const char *dir = gt_path_join(arena, project->home, GT_STATE_DIR "/staged");
    const char *root = gt_staged_copy(arena, repository, dir, err);
    if (!root)
        return false;
    project->root = gt_fs_real_path(arena, root);
    if (!project->root)
        return gt_fs_fail(err, "read", root);
    GT_EACH(const char *const, file, options->files) {
        if (!is_staged(arena, project, *file, err))
            return false;
    }
    return !project->config_file || is_staged(arena, project, project->config_file, err);
}

bool gt_project_read_changes(gt_arena *arena, const gt_options *options, gt_project *project,
                             gt_error *err)
{
    if (!options->changed && !options->since && !options->staged)
        return true;
    gt_change_query query = {options->since, options->staged,
                             .wants_lines =
                                 options->command == GT_COMMAND_RUN && !options->no_coverage};
    gt_changes *changes = gt_arena_alloc(arena, sizeof *changes);
    project->changes = changes;
    gt_repository repository;
    bool ok = gt_repository_open(arena, project->git_variables, project->start_dir, project->home,
                                 &repository, err) &&
              (!options->staged || (wait_for_project(arena, options, project, err) &&
                                    enter_copy(arena, options, &repository, project, err))) &&
              gt_changes_read(arena, &repository, query, changes, err);
    gt_repository_close(&repository);
    return ok;
}

static const char *describe_changes(gt_arena *arena, const gt_options *options, uint32_t count)
{
    const char *since = options->since ? gt_format(arena, " since %s", options->since) : "";
    return gt_format(arena, "%s %s%s",
                     count ? gt_format(arena, "%u file%s", count, gt_text_plural(count))
                           : "no file",
                     options->staged ? "staged" : "changed", since);
}

/* A GPU adds little to the coverage of a target that also runs on `sim`. */
static bool lacks_affected(gt_arena *arena, const gt_project *project)
{
    gt_map kinds = {0};
    GT_EACH(const gt_choice, choice, project->request.chosen)
        gt_map_put(arena, &kinds,
                   gt_format(arena, "%d %s", choice->unit->kind, choice->unit->target->name.text),
                   choice);
    for (uint32_t i = 0; i < project->units.count; i++) {
        const gt_unit *unit = project->units.items[i];
        const char *name = unit->target->name.text;
        if (project->traced[i] &&
            !gt_map_get(&kinds, gt_format(arena, "%d %s", unit->kind, name)) &&
            (unit->kind == GT_CPU || !gt_map_get(&kinds, gt_format(arena, "%d %s", GT_SIM, name))))
            return true;
    }
    return false;
}

void gt_project_keep_affected(gt_arena *arena, const gt_options *options, gt_project *project)
{
    gt_affected_project whole = {project->config, project->config_file, project->root,
                                 GT_BUILD_DIR};
    if (!project->traced)
        project->traced = gt_affected_find(arena, whole, project->units, project->changes);
    const char **reasons = project->traced;
    gt_choices asked = project->request.chosen, *kept = &project->request.chosen;
    bool any_left_out = false;
    *kept = (gt_choices){0};
    project->reasons.count = 0;
    for (uint32_t i = 0, next = 0; i < project->units.count; i++) {
        bool is_asked = next < asked.count && asked.items[next].unit == project->units.items[i];
        if (is_asked && reasons[i]) {
            GT_PUSH(arena, kept, asked.items[next]);
            gt_strings_add(arena, &project->reasons, reasons[i]);
        }
        any_left_out |= reasons[i] && !is_asked;
        next += is_asked;
    }
    const char *changes = describe_changes(arena, options, project->changes->files.count);
    project->lacks_affected = any_left_out && lacks_affected(arena, project);
    project->unaffected = NULL;
    if (!kept->count)
        project->unaffected = gt_format(arena, "Nothing to run: %s, and no %starget is affected.",
                                        changes, any_left_out ? "selected " : "");
    else if (!project->notice)
        project->notice = gt_format(arena, "%s: only the affected targets run", changes);
}
