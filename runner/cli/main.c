#include "cli/merge.h"
#include "cli/project.h"
#include "cli/reports_dir.h"
#include "doctor/command.h"
#include "explain/command.h"
#include "github/github.h"
#include "init/command.h"
#include "inspect/command.h"
#include "machine/driver.h"
#include "platform/output.h"
#include "platform/system.h"
#include "results/verdict.h"
#include "slurm/array.h"
#include "text/console.h"

#include <stdlib.h>
#include <string.h>

/* Before anything can stop the command, so that it never leaves an earlier one's verdict. */
static void invalidate_reports(gt_arena *arena, const gt_options *options,
                               const gt_project *project)
{
    if (options->command == GT_COMMAND_MERGE)
        gt_command_merge_invalidate(arena, options);
    else if (options->command == GT_COMMAND_RUN ||
             (options->command == GT_COMMAND_SELFTEST && options->reports))
        gt_reports_dir_invalidate(arena, options, project);
}

static int dispatch(gt_arena *arena, gt_strings args, gt_project *project, gt_error *err)
{
    gt_options options;
    bool parsed = gt_options_parse(arena, args, &options, err);
    invalidate_reports(arena, &options, project);
    if (!parsed)
        return GT_EXIT_USAGE;
    if (options.command == GT_COMMAND_HELP || options.command == GT_COMMAND_VERSION) {
        fputs(options.command == GT_COMMAND_HELP ? gt_options_help(options.help_for)
                                                 : "gputest " GT_VERSION "\n",
              stdout);
        return GT_EXIT_OK;
    }
    if (options.command == GT_COMMAND_DOCTOR)
        return gt_command_doctor(arena, options.json, err);
    if (options.command == GT_COMMAND_EXPLAIN)
        return gt_command_explain(arena, options.paths.count ? options.paths.items[0] : "-",
                                  options.rules, options.json, err);
    if (options.command == GT_COMMAND_INIT)
        return gt_command_init(arena, (gt_init_options){options.github, !options.no_configure},
                               err);
    if (options.command == GT_COMMAND_INSPECT)
        return gt_command_inspect(arena, options.paths, options.arch, options.json);
    if (options.command == GT_COMMAND_MERGE)
        return gt_command_merge(arena, &options, err);
    if (options.command == GT_COMMAND_ACCEPT)
        return gt_command_accept(arena, &options, project, err);
    if (options.command == GT_COMMAND_HISTORY)
        return gt_command_history(arena, &options, project, err);
    project->git_variables = gt_git_take_variables(arena);
    if (options.command == GT_COMMAND_HOOK)
        return gt_command_hook(arena, &options, project, err);
    if (options.command == GT_COMMAND_SELFTEST && !gt_selftest_prepare(arena, &options, err))
        return GT_EXIT_USAGE;
    if (!gt_project_open(arena, &options, project, err))
        return err->message ? GT_EXIT_USAGE : GT_EXIT_INTERRUPTED;
    if (options.command == GT_COMMAND_DEBUG)
        return gt_command_debug(arena, &options, project, err);
    return options.command != GT_COMMAND_LIST ? gt_command_run(arena, &options, project, err)
                                              : gt_command_list(arena, &options, project, err);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], GT_DRIVER_COMMAND) == 0) {
        gt_driver_report(stdout);
        _Exit(0); /* without the driver's own exit handlers, which can be slow or hang */
    }
    gt_system_protect_stdio();
    gt_arena *arena = gt_arena_open();
    gt_strings args = {0};
    for (int i = 1; i < argc; i++)
        gt_strings_add(arena, &args, argv[i]);

    gt_project project = {.task_dir = gt_arena_strdup(arena, gt_system_getenv(GT_TASK_VARIABLE))};
    /* If a test starts gputest, that one must not act as a Slurm task. */
    gt_system_unsetenv(GT_TASK_VARIABLE);
    gt_error err = {0};
    int status = dispatch(arena, args, &project, &err);
    if (!err.message && status != GT_EXIT_INTERRUPTED && !gt_output_check_stdio(&err))
        status = GT_EXIT_USAGE;
    if (err.message) {
        gt_error shown = err;
        if (err.at.file)
            shown.at.file = gt_project_path(arena, &project, err.at.file);
        gt_console errors = gt_console_open(stderr);
        gt_console_error(&errors, &shown);
        if (!project.task_dir)
            gt_github_report_error(&shown, project.start_dir ? project.start_dir : ".");
    }
    gt_error_clear(&err);
    gt_arena_close(arena);
    return status;
}
