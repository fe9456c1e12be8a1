/* Finds the reports that `gputest accept` takes its findings from. */
#include "accept/command.h"
#include "base/path.h"
#include "cli/baseline.h"
#include "cli/project.h"
#include "folder/stale.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "results/verdict.h"

static const char *last_reports(gt_arena *arena, const char *root)
{
    const char *dir = gt_fs_read_text(arena, gt_path_join(arena, root, GT_LAST_REPORTS_FILE));
    return gt_path_join(arena, root, dir ? dir : GT_REPORTS_DIR);
}

static const gt_results *read_reports(gt_arena *arena, const char *dir, gt_error *err)
{
    if (!gt_fs_is_dir(dir))
        gt_error_set(err, GT_NOWHERE, "there are no reports in '%s'", dir);
    else if (gt_reports_are_unfinished(arena, dir))
        gt_error_set(err, GT_NOWHERE, "the last run did not finish");
    const gt_results *results = err->message ? NULL : gt_baseline_read(arena, dir, err);
    if (!results)
        gt_error_set_hint(err, "'accept' takes the findings of the last 'gputest run'");
    return results;
}

int gt_command_accept(gt_arena *arena, const gt_options *options, gt_project *project,
                      gt_error *err)
{
    if (!gt_project_locate_state(arena, options, project, err))
        return GT_EXIT_USAGE;
    const char *dir = options->reports ? gt_path_join(arena, project->start_dir, options->reports)
                                       : last_reports(arena, project->root);
    const gt_results *results = read_reports(arena, dir, err);
    return results && gt_system_change_dir(project->root, err) &&
                   gt_accept_findings(arena, results, options->paths, err)
               ? GT_EXIT_OK
               : GT_EXIT_USAGE;
}
