#include "machine/mingw.h"

#include "base/path.h"
#include "platform/fs.h"

#include <string.h>

static bool share_a_dll(gt_arena *arena, const char *dir, const char *other)
{
    static const char *const dlls[] = {"libstdc++-6.dll", "libgcc_s_seh-1.dll",
                                       "libwinpthread-1.dll", "libgomp-1.dll"};
    for (size_t i = 0; i < GT_COUNT(dlls); i++) {
        if (gt_fs_is_file(gt_path_join(arena, dir, dlls[i])) &&
            gt_fs_is_file(gt_path_join(arena, other, dlls[i])))
            return true;
    }
    return false;
}

gt_strings gt_mingw_prefer_runtime(gt_arena *arena, gt_strings dirs, const char *compiler_dir)
{
    uint32_t first = 0;
    while (first < dirs.count && !share_a_dll(arena, compiler_dir, dirs.items[first]))
        first++;
    gt_strings changed = {0};
    if (first == dirs.count || strcmp(dirs.items[first], compiler_dir) == 0)
        return changed;
    for (uint32_t i = 0; i < dirs.count; i++) {
        if (i == first)
            gt_strings_add(arena, &changed, compiler_dir);
        gt_strings_add(arena, &changed, dirs.items[i]);
    }
    return changed;
}
