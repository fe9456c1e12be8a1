#include "cli/project.h"

#include "base/path.h"
#include "config/config.h"
#include "platform/system.h"

static gt_words as_words(gt_arena *arena, gt_strings strings)
{
    gt_words words = {0};
    GT_EACH(const char *, text, strings)
        GT_PUSH(arena, &words, (gt_word){.text = *text});
    return words;
}

static const gt_config *from_files(gt_arena *arena, const gt_options *options, const char *root,
                                   gt_error *err)
{
    gt_strings files = {0};
    GT_EACH(const char *const, file, options->files) {
        const char *path = gt_path_join(arena, root, *file), *inside = gt_path_inside(root, path);
        gt_strings_add_new(arena, &files, inside ? inside : path);
    }
    gt_settings shared = {
        .include_dirs = as_words(arena, options->include_dirs),
        .defines = as_words(arena, options->defines),
        .args = as_words(arena, options->program_args),
    };
    return gt_config_from_files(arena, files, &shared, err);
}

bool gt_project_open(gt_arena *arena, const gt_options *options, gt_project *project, gt_error *err)
{
    if (!gt_project_locate(arena, options, project, err) ||
        !gt_project_read_changes(arena, options, project, err) ||
        !gt_system_change_dir(project->root, err))
        return false;
    /* Compilers take the folder's name from this, which may have led through a link. */
    if (gt_system_getenv("PWD"))
        gt_system_setenv("PWD", project->root);
    project->config = project->config_file ? gt_config_load(arena, project->config_file, err)
                                           : from_files(arena, options, project->home, err);
    return project->config &&
           gt_units_expand(arena, project->config, gt_system_os(), &project->units, err);
}
