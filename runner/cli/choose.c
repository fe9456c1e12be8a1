/* Chooses the units to run: by the selection, the changes and the shard. */
#include "base/path.h"
#include "cli/project.h"
#include "folder/stale.h"
#include "platform/fs.h"

static bool any_failed(const gt_project *project)
{
    GT_EACH(const gt_unit *const, unit, project->units) {
        const gt_history_entry *last_run = gt_history_find(project->history, *unit);
        if (last_run && last_run->failed.count)
            return true;
    }
    return false;
}

/* What the command line gives wins. */
static void add_hook_choices(gt_arena *arena, const gt_config *config, gt_selection *selection)
{
    unsigned devices =
        config->hook.devices ? config->hook.devices : GT_DEVICE_BIT(GT_CPU) | GT_DEVICE_BIT(GT_SIM);
    const gt_selection given = *selection;
    for (gt_device_kind kind = GT_CPU; !given.devices.count && kind < GT_DEVICE_KINDS; kind++) {
        if (devices & GT_DEVICE_BIT(kind))
            gt_strings_add(arena, &selection->devices, gt_device_kind_names[kind]);
    }
    for (uint32_t i = 0; !given.tags.count && i < config->hook.tags.count; i++)
        gt_strings_add(arena, &selection->tags, config->hook.tags.items[i].text);
}

/* --timings may name the results.json that this run has set aside. */
static const char *timings_file(gt_arena *arena, const gt_options *options,
                                const gt_project *project)
{
    const char *path = gt_path_join(arena, project->start_dir, options->timings);
    const char *kept = gt_path_join(arena, gt_path_dir(arena, path), GT_KEPT_RESULTS);
    return !gt_fs_is_file(path) && gt_fs_is_file(kept) ? kept : path;
}

bool gt_project_split(gt_arena *arena, const gt_options *options, const gt_project *project,
                      int count, gt_split *split, gt_error *err)
{
    gt_selection selection = project->selection;
    selection.failed = options->selection.failed;
    gt_split_request request = {
        project->config,
        &selection,
        .mode = gt_format(arena, "%d %d %s", project->changes != NULL, options->staged,
                          options->since ? options->since : ""),
        .count = count,
        .timings = options->timings ? timings_file(arena, options, project) : NULL,
    };
    return gt_split_make(arena, request, split, err);
}

static bool keep_shard(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err)
{
    gt_split split;
    if (!gt_project_split(arena, options, project, options->shard.count, &split, err))
        return false;
    project->shard = (gt_shard){options->shard.index, options->shard.count, split.fingerprint};
    gt_choices *chosen = &project->request.chosen;
    uint32_t all = chosen->count, kept = 0;
    for (uint32_t i = 0; i < all; i++) {
        if (gt_split_shard_of(&split, chosen->items[i].unit) != options->shard.index)
            continue;
        if (project->changes)
            project->reasons.items[kept] = project->reasons.items[i];
        chosen->items[kept++] = chosen->items[i];
    }
    chosen->count = kept;
    if (all && !kept)
        project->unaffected = gt_format(
            arena, "Nothing to run: the other shards have all the work, and shard %d/%d is empty.",
            options->shard.index, options->shard.count);
    return true;
}

bool gt_project_choose(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err)
{
    project->history = gt_history_load(arena, GT_HISTORY_FILE);
    project->selection = options->selection;
    if (options->as_hook)
        add_hook_choices(arena, project->config, &project->selection);
    /* Otherwise nothing would run, and that would look like a pass. */
    if (project->selection.failed && !any_failed(project)) {
        project->selection.failed = false;
        project->notice = "no failure is on record, so --failed leaves nothing out";
    }
    project->request = (gt_plan_request){project->config, &project->selection, project->history,
                                         .spread = options->spread, .units = project->units};
    if (!gt_selection_apply(arena, &project->selection, project->history, project->units,
                            &project->request.chosen, err))
        return false;
    if (project->changes)
        gt_project_keep_affected(arena, options, project);
    return !options->shard.count || keep_shard(arena, options, project, err);
}
