/* Finds the project, and names its files as seen from where gputest was started. */
#include "base/path.h"
#include "cli/project.h"
#include "config/config.h"
#include "platform/fs.h"

#include <string.h>

static const char *find_config(gt_arena *arena, const gt_options *options, const char *start_dir,
                               gt_error *err)
{
    if (options->config) {
        const char *path = gt_fs_is_dir(options->config)
                               ? gt_format(arena, "%s/gputest.yaml", options->config)
                               : options->config;
        if (gt_fs_stat(path).kind != GT_FS_MISSING)
            return path;
        gt_error_set(err, GT_NOWHERE, "'%s' does not exist", path);
        return NULL;
    }
    const char *path = gt_config_find(arena, start_dir, err);
    GT_EACH(const char *const, name, options->selection.names) {
        if (!path && gt_config_language(*name) != GT_NOT_SOURCE)
            gt_error_set(err, GT_NOWHERE, "source file '%s' does not exist", *name);
    }
    return path;
}

bool gt_project_locate(gt_arena *arena, const gt_options *options, gt_project *project,
                       gt_error *err)
{
    project->home = project->root = project->start_dir = gt_fs_real_path(arena, ".");
    if (!project->root)
        return gt_fs_fail(err, "read", "the working directory");
    if (options->files.count)
        return true;
    const char *path = find_config(arena, options, project->start_dir, err);
    const char *root = path ? gt_fs_real_path(arena, gt_path_dir(arena, path)) : NULL;
    if (!root)
        return path && gt_fs_fail(err, "read", path);
    project->home = project->root = root;
    project->config_file = gt_path_name(path);
    return true;
}

bool gt_project_locate_state(gt_arena *arena, const gt_options *options, gt_project *project,
                             gt_error *err)
{
    if (options->config || !gt_fs_is_file(GT_HISTORY_FILE))
        return gt_project_locate(arena, options, project, err);
    project->home = project->root = project->start_dir = gt_fs_real_path(arena, ".");
    return project->root || gt_fs_fail(err, "read", "the working directory");
}

const char *gt_project_path(gt_arena *arena, const gt_project *project, const char *path)
{
    if (!project->home || gt_path_is_absolute(path))
        return path;
    const char *absolute = gt_path_join(arena, project->home, path);
    const char *relative = gt_path_relative(arena, project->start_dir, absolute);
    return strlen(relative) <= strlen(absolute) ? relative : absolute;
}
