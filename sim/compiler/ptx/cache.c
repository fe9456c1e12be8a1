#include "cache.h"

#include "base/map.h"
#include "base/path.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "protocol/nvcc_cache.h"

#include <inttypes.h>
#include <string.h>

const char *gt_cache_path(gt_arena *arena, const char *key)
{
    const char *cache = gt_system_getenv("XDG_CACHE_HOME"), *home = gt_system_getenv("HOME");
    if (!cache && home)
        cache = gt_path_join(arena, home, ".cache");
    if (!cache || !gt_path_is_absolute(cache))
        return NULL;
    const char *dir = gt_format(arena, "%s" GT_NVCC_CACHE, cache);
    gt_error err = {0};
    bool exists = gt_fs_make_dirs(dir, &err);
    gt_error_clear(&err);
    return exists ? gt_format(arena, "%s/%016" PRIx64, dir, gt_hash(0, key)) : NULL;
}

const char *gt_cache_get(gt_arena *arena, const char *key)
{
    const char *path = gt_cache_path(arena, key);
    return path ? gt_fs_read_text(arena, path) : NULL;
}

/* Other compilations run at the same time, so the file appears whole. */
void gt_cache_put(gt_arena *arena, const char *key, const char *text)
{
    const char *path = gt_cache_path(arena, key);
    if (!path)
        return;
    const char *draft = gt_format(arena, "%s.%d", path, gt_system_pid());
    gt_error err = {0};
    if (!gt_fs_write(draft, text, strlen(text), &err) || !gt_fs_rename(draft, path, &err))
        remove(draft);
    gt_error_clear(&err);
}
