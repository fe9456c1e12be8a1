/* `gputest init`. */
#include "init/init.h"
#include "cli/commands.h"
#include "platform/fs.h"
#include "results/verdict.h"

#define FILE_NAME "gputest.yaml"

static bool write_file(gt_arena *arena, gt_error *err)
{
    if (gt_fs_stat_link(FILE_NAME).kind != GT_FS_MISSING) {
        gt_error_set(err, GT_NOWHERE, FILE_NAME " exists already, and is left as it is");
        return GT_HINT(err, "to start again, move it away");
    }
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
    puts("Next: gputest run");
    return true;
}

int gt_command_init(gt_arena *arena, const gt_options *options, gt_error *err)
{
    if (options->github) {
        gt_error_set(err, GT_NOWHERE, "'--github' is not supported by this version of gputest");
        return GT_EXIT_USAGE;
    }
    return write_file(arena, err) ? GT_EXIT_OK : GT_EXIT_USAGE;
}
