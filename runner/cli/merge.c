#include "cli/merge.h"

#include "base/text.h"
#include "cli/baseline.h"
#include "cli/state.h"
#include "folder/files.h"
#include "folder/stale.h"
#include "github/github.h"
#include "merge/merge.h"
#include "platform/fs.h"
#include "results/compare.h"
#include "terminal/summary.h"

static const char *output_of(const gt_options *options)
{
    return options->reports ? options->reports : GT_REPORTS_DIR;
}

void gt_command_merge_invalidate(gt_arena *arena, const gt_options *options)
{
    const char *output = output_of(options), *real = gt_fs_real_path(arena, output);
    gt_strings dirs = {0};
    gt_error ignored = {0};
    for (uint32_t i = 0; real && i < options->paths.count; i++) {
        gt_report_find(arena, options->paths.items[i], output, &dirs, &ignored);
        gt_error_clear(&ignored);
    }
    GT_EACH(const char *, dir, dirs) {
        if (gt_text_equal(gt_fs_real_path(arena, *dir), real))
            return;
    }
    if (options->compare)
        gt_reports_keep_results(output);
    gt_reports_invalidate(output);
}

/* The platform of a run that did not finish is not known, so its folder is added to `expected`. */
static bool read_reports(gt_arena *arena, const gt_options *options, gt_reports *reports,
                         gt_strings *expected, gt_error *err)
{
    gt_strings dirs = {0};
    GT_EACH(const char *const, dir, options->paths) {
        if (!gt_report_find(arena, *dir, output_of(options), &dirs, err))
            return false;
    }
    gt_strings_add_all(arena, expected, options->expected);
    GT_EACH(const char *, dir, dirs) {
        if (gt_reports_are_unfinished(arena, *dir)) {
            gt_strings_add(arena, expected, gt_format(arena, "the unfinished run in %s", *dir));
            continue;
        }
        gt_report *report = gt_report_read(arena, *dir, err);
        if (!report)
            return false;
        GT_PUSH(arena, reports, report);
    }
    return reports->count ||
           GT_FAIL(err, GT_NOWHERE, "there is nothing to merge: the run in '%s' did not finish",
                   gt_strings_join(arena, dirs, "', '"));
}

int gt_command_merge(gt_arena *arena, const gt_options *options, gt_error *err)
{
    const char *output = output_of(options);
    gt_reports reports = {0};
    gt_strings expected = {0};
    gt_results merged;
    if (!read_reports(arena, options, &reports, &expected, err) ||
        !gt_merge(arena, reports, expected, &merged, err) ||
        (!options->reports && !gt_state_make(arena, ".", err)))
        return GT_EXIT_USAGE;
    if (options->compare) {
        const gt_results *earlier = gt_baseline_read(arena, options->compare, err);
        if (!earlier)
            return GT_EXIT_USAGE;
        gt_compare(arena, &merged, earlier, options->compare);
    }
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
