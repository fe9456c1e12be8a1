#include "base/path.h"
#include "base/text.h"
#include "folder/stale.h"
#include "merge/report.h"
#include "platform/fs.h"

/* An artifact may keep the path that its reports had, such as tests/.gputest/reports. */
enum { DEEPEST = 6 };

static bool holds_reports(gt_arena *arena, const char *dir)
{
    return gt_fs_stat(gt_path_join(arena, dir, "results.json")).kind != GT_FS_MISSING ||
           gt_reports_are_unfinished(arena, dir);
}

static void search(gt_arena *arena, const char *dir, const char *output, int depth,
                   gt_strings *found)
{
    if (holds_reports(arena, dir) && !gt_text_equal(gt_fs_real_path(arena, dir), output)) {
        gt_strings_add(arena, found, dir);
        return;
    }
    gt_strings names = depth < DEEPEST ? gt_fs_list(arena, dir) : (gt_strings){0};
    bool is_state = gt_text_equal(gt_path_name(dir), ".gputest");
    GT_EACH(const char *, name, names) {
        const char *path = gt_path_join(arena, dir, *name);
        if (gt_fs_is_dir(path) && (!is_state || gt_text_equal(*name, "reports")))
            search(arena, path, output, depth + 1, found);
    }
}

bool gt_report_find(gt_arena *arena, const char *dir, const char *output, gt_strings *found,
                    gt_error *err)
{
    if (!gt_fs_is_dir(dir))
        return GT_FAIL(err, GT_NOWHERE, "'%s' %s", dir,
                       gt_fs_is_file(dir) ? "is a file, not a folder of reports"
                                          : "does not exist");
    uint32_t before = found->count;
    search(arena, dir, gt_fs_real_path(arena, output), 0, found);
    if (found->count == before && holds_reports(arena, dir))
        gt_strings_add(arena, found, dir);
    return found->count > before ||
           GT_FAIL(err, GT_NOWHERE, "there is no results.json in '%s' or below it", dir);
}
