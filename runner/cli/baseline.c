#include "cli/baseline.h"

#include "base/path.h"
#include "folder/stale.h"
#include "merge/merge.h"
#include "platform/fs.h"

static gt_report *read_report(gt_arena *arena, const char *dir, gt_error *err)
{
    if (!gt_reports_are_unfinished(arena, dir))
        return gt_report_read_results(arena, dir, "results.json", err);
    if (gt_fs_is_file(gt_path_join(arena, dir, GT_KEPT_RESULTS)))
        return gt_report_read_results(arena, dir, GT_KEPT_RESULTS, err);
    gt_error_set(err, GT_NOWHERE, "the run in '%s' did not finish", dir);
    return NULL;
}

static bool read_all(gt_arena *arena, const char *dir, gt_results *merged, gt_error *err)
{
    gt_strings dirs = {0};
    gt_reports reports = {0};
    if (!gt_report_find(arena, dir, "", &dirs, err))
        return false;
    GT_EACH(const char *, each, dirs) {
        gt_report *report = read_report(arena, *each, err);
        if (!report)
            return false;
        GT_PUSH(arena, &reports, report);
    }
    return gt_merge(arena, reports, (gt_strings){0}, merged, err);
}

const gt_results *gt_baseline_read(gt_arena *arena, const char *dir, gt_error *err)
{
    gt_results *merged = gt_arena_alloc(arena, sizeof *merged);
    if (read_all(arena, dir, merged, err))
        return merged;
    if (!err->hint)
        gt_error_set_hint(err, "--compare takes the reports of one earlier run");
    return NULL;
}
