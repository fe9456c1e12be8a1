#include "cli/reports_dir.h"

#include "base/path.h"
#include "base/text.h"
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

static void keep_timings(gt_arena *arena, const char *timings, const char *dir)
{
    const char *results = gt_path_join(arena, dir, "results.json");
    if (!gt_reports_is_results_file(results) ||
        !gt_text_equal(gt_fs_real_path(arena, timings), gt_fs_real_path(arena, results)))
        return;
    gt_error ignored = {0};
    gt_reports_mark_unfinished(dir, true);
    gt_fs_rename(results, gt_path_join(arena, dir, GT_KEPT_TIMINGS), &ignored);
    gt_error_clear(&ignored);
}

void gt_reports_dir_invalidate(gt_arena *arena, const gt_options *options,
                               const gt_project *project)
{
    gt_project located =
        project->home ? *project : locate_anyway(arena, options, project->task_dir);
    if (!located.home)
        return;
    const char *dir = gt_reports_dir(arena, options, &located);
    if (options->timings)
        keep_timings(arena, gt_path_join(arena, located.start_dir, options->timings), dir);
    gt_reports_invalidate(dir);
}
