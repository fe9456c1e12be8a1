#include "init/command.h"

#include "base/path.h"
#include "base/utf8.h"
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

/* An interrupt is a failure without an error. */
static bool draft(gt_arena *arena, bool may_configure, gt_init *init, gt_error *err)
{
    if (!may_configure)
        return gt_init_draft(arena, NULL, init, err);
    gt_supervisor *supervisor = gt_supervisor_open();
    bool ok = gt_init_draft(arena, supervisor, init, err) && !gt_supervisor_interrupted(supervisor);
    gt_supervisor_close(supervisor);
    return ok;
}

static void print_doubts(gt_arena *arena, gt_strings doubts)
{
    GT_EACH(const char *, doubt, doubts)
        printf("  %s\n", gt_utf8_cleaned(arena, *doubt));
}

static bool write_config(gt_arena *arena, bool may_configure, gt_error *err)
{
    if (is_taken(FILE_NAME))
        return refuse(FILE_NAME, err);
    gt_init init;
    if (!draft(arena, may_configure, &init, err))
        return false;
    if (!init.yaml) {
        print_doubts(arena, init.doubts);
        gt_error_set(err, GT_NOWHERE, "found no test, program or kernel in this folder");
        return GT_HINT(err, "any command can be a test: write \"targets: {demo: {command: "
                            "./test.sh}}\" into " FILE_NAME);
    }
    if (!gt_fs_create(FILE_NAME, init.yaml, err))
        return false;
    puts("Wrote " FILE_NAME ":");
    GT_EACH(const char *, line, init.found)
        printf("  %s\n", *line);
    if (init.doubts.count)
        puts("Left for you to settle, as comments in that file:");
    print_doubts(arena, init.doubts);
    return true;
}

/* GitHub reads workflows only at the top of a repository. */
static bool write_with_workflow(gt_arena *arena, bool may_configure, gt_error *err)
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
    if ((!is_taken(FILE_NAME) && !write_config(arena, may_configure, err)) ||
        !gt_fs_make_dirs(dir, err) || !gt_fs_create(path, workflow.yaml, err))
        return false;
    printf("Wrote %s\n", path);
    if (workflow.lacks_owner)
        puts("  replace OWNER in it with the account that holds gputest on GitHub");
    return true;
}

int gt_command_init(gt_arena *arena, gt_init_options options, gt_error *err)
{
    if (!(options.with_workflow ? write_with_workflow(arena, options.may_configure, err)
                                : write_config(arena, options.may_configure, err)))
        return err->message ? GT_EXIT_USAGE : GT_EXIT_INTERRUPTED;
    puts("Next: gputest run");
    return GT_EXIT_OK;
}
