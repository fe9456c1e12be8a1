#include "cli/reports_dir.h"

#include "base/path.h"
#include "folder/stale.h"
#include "platform/fs.h"
#include "slurm/array.h"

const char *gt_reports_dir(gt_arena *arena, const gt_options *options, const gt_project *project)
{
    if (project->task_dir)
        return gt_path_join(arena, project->task_dir, GT_TASK_REPORTS);
    return options->reports ? gt_path_join(arena, project->start_dir, options->reports)
                            : gt_path_join(arena, project->home, GT_REPORTS_DIR);
}

static gt_project locate_anyway(gt_arena *arena, const gt_options *options, const char *task_dir)
{
    gt_project project = {.task_dir = task_dir};
    gt_error ignored = {0};
    if (!gt_project_locate(arena, options, &project, &ignored) && project.home && options->config)
        project.home = gt_path_join(
            arena, project.start_dir,
            gt_fs_is_dir(options->config) ? options->config : gt_path_dir(arena, options->config));
    gt_error_clear(&ignored);
    return project;
}

void gt_reports_dir_invalidate(gt_arena *arena, const gt_options *options,
                               const gt_project *project)
{
    gt_project located =
        project->home ? *project : locate_anyway(arena, options, project->task_dir);
    if (!located.home)
        return;
    const char *dir = gt_reports_dir(arena, options, &located);
    if (options->timings || options->compare)
        gt_reports_keep_results(dir);
    gt_reports_invalidate(dir);
}
