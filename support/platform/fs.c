/* What is the same on every system. */
#include "platform/fs.h"

#include "base/path.h"
#include "platform/fs_system.h"

#include <errno.h>
#include <string.h>
#include <uv.h>

char *gt_fs_read_link(gt_arena *arena, const char *path)
{
    uv_fs_t request;
    char *text = uv_fs_readlink(NULL, &request, path, NULL) == 0
                     ? gt_arena_strdup(arena, request.ptr)
                     : NULL;
    uv_fs_req_cleanup(&request);
    return text;
}

char *gt_fs_read_text(gt_arena *arena, const char *path)
{
    gt_buffer text = {0};
    gt_error err = {0};
    if (gt_fs_read(path, SIZE_MAX, &text, &err))
        return gt_buffer_finish(&text, arena);
    gt_buffer_close(&text);
    gt_error_clear(&err);
    return NULL;
}

bool gt_fs_each_line(const char *path, gt_line_visitor *visit, void *context)
{
    FILE *file = gt_fs_open(path, GT_FS_READ);
    if (!file)
        return false;
    gt_buffer line = {0};
    char block[16384];
    bool goes_on = true;
    for (size_t size; goes_on && (size = fread(block, 1, sizeof block, file)) > 0;) {
        const char *start = block, *limit = block + size, *end;
        for (; goes_on && (end = memchr(start, '\n', (size_t)(limit - start))); start = end + 1) {
            gt_buffer_add(&line, start, (size_t)(end - start));
            goes_on = visit(context, line.data, line.length);
            gt_buffer_clear(&line);
        }
        gt_buffer_add(&line, start, (size_t)(limit - start));
    }
    if (goes_on && line.length)
        visit(context, line.data, line.length);
    gt_buffer_close(&line);
    fclose(file);
    return true;
}

static bool write_file(const char *path, gt_fs_access access, const void *bytes, size_t length,
                       gt_error *err)
{
    FILE *file = gt_fs_open(path, access);
    if (!file)
        return gt_fs_fail(err, "write", path);
    bool written = !length || fwrite(bytes, 1, length, file) == length;
    return (fclose(file) == 0 && written) || gt_fs_fail(err, "write", path);
}

bool gt_fs_write(const char *path, const void *bytes, size_t length, gt_error *err)
{
    return write_file(path, GT_FS_WRITE, bytes, length, err);
}

bool gt_fs_create(const char *path, const char *text, gt_error *err)
{
    return write_file(path, GT_FS_CREATE, text, strlen(text), err);
}

bool gt_fs_update(const char *path, const char *text, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    const char *old = gt_fs_read_text(scratch, path);
    bool same = old && strcmp(old, text) == 0;
    gt_arena_close(scratch);
    return same || gt_fs_write(path, text, strlen(text), err);
}

static bool make_dir(const char *path)
{
    return gt_fs_make_one_dir(path) || (errno == EEXIST && gt_fs_is_dir(path));
}

bool gt_fs_make_dirs(const char *path, gt_error *err)
{
    if (make_dir(path))
        return true;
    if (errno != ENOENT)
        return gt_fs_fail(err, "create the folder", path);
    gt_arena *scratch = gt_arena_open();
    const char *parent = gt_path_dir(scratch, path);
    bool made = (strcmp(parent, path) == 0 || gt_fs_make_dirs(parent, err)) &&
                (make_dir(path) || gt_fs_fail(err, "create the folder", path));
    gt_arena_close(scratch);
    return made;
}
