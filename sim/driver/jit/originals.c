#include "originals.h"

#include "driver/files.h"
#include "protocol/jit.h"

#include <fts.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool holds(const char *path, const struct stat *status, const char *text, size_t size)
{
    if (!S_ISREG(status->st_mode) || (size_t)status->st_size != size || strpbrk(path, "\"\\\n"))
        return false;
    gt_ptx_pool pool = {0};
    const char *contents = gt_cu_read_file(&pool, path, NULL);
    bool is_same = contents && strcmp(contents, text) == 0;
    gt_ptx_pool_close(&pool);
    return is_same;
}

static int by_name(const FTSENT **left, const FTSENT **right)
{
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static const char *search(gt_ptx_pool *pool, char *root, const char *text)
{
    const char *found = NULL;
    size_t size = strlen(text);
    FTS *tree = fts_open((char *[]){root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, by_name);
    for (FTSENT *entry; tree && !found && (entry = fts_read(tree));) {
        if (entry->fts_level && *entry->fts_name == '.')
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F && holds(entry->fts_path, entry->fts_statp, text, size))
            found = gt_ptx_pool_format(pool, "%s", entry->fts_path);
    }
    if (tree)
        fts_close(tree);
    return found;
}

static bool is_projects(const char *path, const char *root)
{
    return strncmp(path, root, strlen(root)) == 0 && path[strlen(root)] == '/' &&
           !strstr(path + strlen(root), "/.");
}

const char *gt_rtc_find_original(gt_ptx_pool *pool, const char *name, const char *text)
{
    char path[PATH_MAX], *root = getenv(GT_JIT_ROOT_VARIABLE);
    struct stat status;
    bool is_named = realpath(name, path) && stat(path, &status) == 0 &&
                    holds(path, &status, text, strlen(text));
    const char *found =
        root && *text && !(is_named && is_projects(path, root)) ? search(pool, root, text) : NULL;
    return found || !is_named ? found : gt_ptx_pool_format(pool, "%s", path);
}
