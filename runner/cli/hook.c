/* `gputest hook install` and `uninstall`. */
#include "changes/hook.h"
#include "base/path.h"
#include "cli/project.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "results/verdict.h"

/* A hook can be taken out after its project's YAML has gone. */
static bool locate(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    if (gt_project_locate(arena, options, project, err))
        return true;
    if (!options->uninstall || !project->start_dir)
        return false;
    gt_error_clear(err);
    const char *path =
        gt_path_join(arena, project->start_dir, options->config ? options->config : "gputest.yaml");
    project->home = gt_path_dir(arena, path);
    project->config_file = gt_path_name(path);
    return true;
}

int gt_command_hook(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    gt_repository repository = {0};
    const char *done = NULL;
    if (locate(arena, options, project, err) &&
        gt_repository_open(arena, project->git_variables, project->start_dir,
                           gt_fs_is_dir(project->home) ? project->home : project->start_dir,
                           &repository, err)) {
        const char *config = gt_path_join(arena, project->home, project->config_file);
        gt_hook hook = {gt_repository_hooks_dir(arena, &repository),
                        gt_path_relative(arena, repository.top, config),
                        gt_path_dir(arena, gt_system_program(arena))};
        done = options->uninstall ? gt_hook_uninstall(arena, hook, err)
                                  : gt_hook_install(arena, hook, err);
    }
    gt_repository_close(&repository);
    if (done)
        puts(done);
    return done ? GT_EXIT_OK : GT_EXIT_USAGE;
}
