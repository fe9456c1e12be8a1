#include "folder/files.h"

#include "cobertura/cobertura.h"
#include "folder/stale.h"
#include "junit/junit.h"
#include "page/document.h"
#include "page/writers.h"
#include "platform/fs.h"
#include "platform/output.h"
#include "json/json.h"
#include "json/sources.h"

#include <time.h>

static bool write_view(gt_arena *arena, gt_coverage_view view, const char *dir, gt_error *err)
{
    /* The index comes first, since it marks the folder as ours. */
    bool ok = gt_fs_make_dirs(dir, err) &&
              gt_output_replace(gt_format(arena, "%s/index.html", dir), gt_write_coverage_index,
                                &view, err) &&
              gt_output_replace(gt_format(arena, "%s/cobertura.xml", dir), gt_write_cobertura,
                                &view, err);
    for (uint32_t i = 0; ok && i < view.counts->files.count; i++) {
        view.file = view.counts->files.items[i];
        const char *path = gt_format(arena, "%s/%s", dir, gt_coverage_page_name(arena, view.file));
        ok = gt_output_replace(path, gt_write_coverage_page, &view, err);
    }
    return ok;
}

static bool write_coverage(gt_arena *arena, const gt_coverage *coverage, const char *dir,
                           gt_error *err)
{
    bool is_ours = gt_reports_remove_coverage(arena, dir);
    if (!coverage->devices.count)
        return true;
    if (!is_ours) {
        gt_error_set(err, GT_NOWHERE, "'%s' holds files that gputest did not write", dir);
        return GT_HINT(err,
                       "the coverage report would replace them; choose another --reports folder");
    }

    gt_coverage_view view = {coverage, &coverage->merged, .timestamp = time(NULL)};
    bool ok = write_view(arena, view, dir, err);
    for (uint32_t i = 0; ok && i < coverage->devices.count; i++) {
        view.counts = coverage->devices.items[i];
        ok = write_view(
            arena, view,
            gt_format(arena, "%s/%s", dir, gt_device_folder(arena, view.counts->device)), err);
    }
    return ok;
}

static bool write_index(gt_judged_results judged, const char *path, gt_error *err)
{
    if (gt_fs_stat_link(path).kind == GT_FS_MISSING || gt_document_is_ours(path))
        return gt_output_replace(path, gt_write_index, &judged, err);
    gt_error_set(err, GT_NOWHERE, "'%s' is not a page that gputest wrote", path);
    return GT_HINT(err, "the report would replace it; choose another --reports folder");
}

/* The page is written even if another report failed, or an earlier run's verdict would stay. It
 * then says that the run stopped. */
bool gt_reports_write(const gt_results *results, gt_verdict verdict, const char *dir, gt_error *err)
{
    if (!gt_fs_make_dirs(dir, err))
        return false;
    gt_arena *arena = gt_arena_open();
    bool ok =
        gt_output_replace(gt_format(arena, "%s/results.json", dir), gt_write_json, results, err) &&
        gt_output_replace(gt_format(arena, "%s/junit.xml", dir), gt_write_junit, results, err) &&
        gt_output_replace(gt_format(arena, "%s/sources.json", dir), gt_write_sources, results,
                          err) &&
        write_coverage(arena, &results->coverage, gt_format(arena, "%s/coverage", dir), err);
    gt_verdict stopped = {GT_EXIT_USAGE, "not all reports could be written"};
    gt_error later = {0};
    ok &= write_index((gt_judged_results){results, ok ? verdict : stopped},
                      gt_format(arena, "%s/index.html", dir), ok ? err : &later);
    gt_error_clear(&later);
    gt_reports_mark_unfinished(dir, !ok);
    if (ok)
        remove(gt_format(arena, "%s/" GT_KEPT_RESULTS, dir));
    gt_arena_close(arena);
    return ok;
}
