#include "init/command.h"

#include "base/path.h"
#include "init/init.h"
#include "init/workflow.h"
#include "machine/git.h"
#include "platform/fs.h"
#include "results/verdict.h"

#define FILE_NAME "gputest.yaml"

static bool is_taken(const char *path)
{
    return gt_fs_stat_link(path).kind != GT_FS_MISSING;
}

static bool refuse(const char *path, gt_error *err)
{
    gt_error_set(err, GT_NOWHERE, "%s exists already, and is left as it is", path);
    return GT_HINT(err, "to start again, move it away");
}

static bool write_config(gt_arena *arena, gt_error *err)
{
    if (is_taken(FILE_NAME))
        return refuse(FILE_NAME, err);
    gt_init init = gt_init_draft(arena);
    if (!init.yaml) {
        gt_error_set(err, GT_NOWHERE, "found no test, program or kernel in this folder");
        return GT_HINT(err, "any command can be a test: write \"targets: {demo: {command: "
                            "./test.sh}}\" into " FILE_NAME);
    }
    if (!gt_fs_create(FILE_NAME, init.yaml, err))
        return false;
    puts("Wrote " FILE_NAME ":");
    GT_EACH(const char *, line, init.found)
        printf("  %s\n", *line);
    return true;
}

/* GitHub reads workflows only at the top of a repository. */
static bool write_with_workflow(gt_arena *arena, gt_error *err)
{
    const char *here = gt_fs_real_path(arena, ".");
    if (!here)
        return gt_fs_fail(err, "find", ".");
    const char *top = gt_git_find_top(arena, here);
    const char *inside = top ? gt_path_inside(top, here) : NULL;
    gt_workflow workflow = gt_workflow_draft(arena, inside ? inside : "");
    const char *dir =
        gt_path_relative(arena, here, gt_path_join(arena, top ? top : here, ".github/workflows"));
    const char *path = gt_format(arena, "%s/%s", dir, workflow.name);
    if (is_taken(path))
        return refuse(path, err);
    if ((!is_taken(FILE_NAME) && !write_config(arena, err)) || !gt_fs_make_dirs(dir, err) ||
        !gt_fs_create(path, workflow.yaml, err))
        return false;
    printf("Wrote %s\n", path);
    if (workflow.lacks_owner)
        puts("  replace OWNER in it with the account that holds gputest on GitHub");
    return true;
}

int gt_command_init(gt_arena *arena, bool with_workflow, gt_error *err)
{
    if (!(with_workflow ? write_with_workflow(arena, err) : write_config(arena, err)))
        return GT_EXIT_USAGE;
    puts("Next: gputest run");
    return GT_EXIT_OK;
}
