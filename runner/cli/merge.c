/* `gputest merge`: one report over shards and platforms. It needs no project. */
#include "merge/merge.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/state.h"
#include "folder/files.h"
#include "github/github.h"
#include "platform/fs.h"
#include "terminal/summary.h"

static bool read_reports(gt_arena *arena, gt_strings given, const char *output, gt_reports *reports,
                         gt_error *err)
{
    gt_strings dirs = {0};
    GT_EACH(const char *, dir, given) {
        if (!gt_report_find(arena, *dir, output, &dirs, err))
            return false;
    }
    GT_EACH(const char *, dir, dirs) {
        gt_report *report = gt_report_read(arena, *dir, err);
        if (!report)
            return false;
        GT_PUSH(arena, reports, report);
    }
    return true;
}

int gt_command_merge(gt_arena *arena, const gt_options *options, gt_error *err)
{
    const char *output = options->reports ? options->reports : GT_REPORTS_DIR;
    gt_reports reports = {0};
    gt_results merged;
    if (!read_reports(arena, options->paths, output, &reports, err) ||
        !gt_merge(arena, reports, options->expected, &merged, err) ||
        (!options->reports && !gt_state_make(arena, ".", err)))
        return GT_EXIT_USAGE;
    gt_verdict verdict = gt_merge_judge(arena, &merged, options->required, err);
    if (!gt_reports_write(&merged, verdict, output, err))
        return GT_EXIT_USAGE;
    merged.reports_dir = output;
    gt_console console = gt_console_open(stdout);
    gt_console_print(&console, GT_PLAIN, "merged %u run%s of %s\n", merged.origins.count,
                     gt_text_plural(merged.origins.count), merged.platform);
    gt_summary_print(&console, &merged, verdict);
    const char *here = gt_fs_real_path(arena, ".");
    gt_github_report(&merged, verdict, here ? here : "/");
    return verdict.code;
}
