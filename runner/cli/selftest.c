/* `gputest selftest`: the built-in kernel suites, run from a copy that may be written to. */
#include "base/path.h"
#include "cli/project.h"
#include "platform/fs.h"
#include "platform/system.h"

static bool copy_tree(gt_arena *arena, const char *from, const char *to, gt_error *err)
{
    if (gt_fs_is_file(from)) {
        const char *text = gt_fs_read_text(arena, from);
        return text ? gt_fs_update(to, text, err) : gt_fs_fail(err, "read", from);
    }
    gt_strings names = gt_fs_list(arena, from);
    bool ok = names.count ? gt_fs_make_dirs(to, err) : gt_fs_fail(err, "read", from);
    GT_EACH(const char *, name, names)
        ok = ok && copy_tree(arena, gt_path_join(arena, from, *name),
                             gt_path_join(arena, to, *name), err);
    return ok;
}

static const char *cache_dir(gt_arena *arena, gt_error *err)
{
    const char *cache = gt_system_getenv("XDG_CACHE_HOME"), *home = gt_system_getenv("HOME");
    if (!cache && home)
        cache = gt_path_join(arena, home, ".cache");
    const char *dir = cache ? gt_path_join(arena, cache, "gputest/selftest-" GT_VERSION) : NULL;
    if (dir && gt_fs_make_dirs(dir, err))
        return dir;
    gt_error_clear(err);
    return gt_fs_make_temp_dir(arena, "gputest-selftest", err);
}

bool gt_selftest_prepare(gt_arena *arena, gt_options *options, gt_error *err)
{
    options->config = cache_dir(arena, err);
    return options->config &&
           copy_tree(arena, gt_path_join(arena, gt_system_support_dir(arena), "selftest"),
                     options->config, err);
}
