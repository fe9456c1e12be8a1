#include "files.h"

#include "syntax/tree.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16 };

char *gt_cu_read_file(gt_ptx_pool *pool, const char *path, size_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return NULL;
    errno = S_ISDIR(status.st_mode) ? EISDIR : status.st_size > GT_PTX_MAX_TEXT ? EFBIG : 0;
    FILE *file = errno ? NULL : fopen(path, "rbe");
    if (!file)
        return NULL;
    char *bytes = gt_ptx_pool_take(pool, (size_t)status.st_size + 1);
    size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    bool ok = !ferror(file);
    fclose(file);
    if (size)
        *size = length;
    return ok ? bytes : NULL;
}

void gt_cu_make_folders(gt_ptx_pool *pool, const char *file)
{
    for (const char *slash = file; (slash = strchr(slash + 1, '/'));)
        mkdir(gt_ptx_pool_text(pool, file, (size_t)(slash - file)), ACCESSPERMS);
}

bool gt_cu_write_file(gt_ptx_pool *pool, const char *path, const char *text)
{
    gt_cu_make_folders(pool, path);
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool ok = fputs(text, file) >= 0;
    return fclose(file) == 0 && ok;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *at)
{
    (void)status, (void)type, (void)at;
    remove(path);
    return 0;
}

void gt_cu_remove_tree(const char *path)
{
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
