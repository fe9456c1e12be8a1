/* Files and folders. Errors name the path and the system's reason. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

typedef enum { GT_FS_MISSING, GT_FS_FILE, GT_FS_DIR, GT_FS_OTHER } gt_fs_kind;

typedef struct {
    gt_fs_kind kind;
    int64_t size, modified_ns;
} gt_fs_info;

/* Follows links. */
gt_fs_info gt_fs_stat(const char *path);
/* As lstat: a link is GT_FS_OTHER. */
gt_fs_info gt_fs_stat_link(const char *path);

static inline bool gt_fs_is_file(const char *path)
{
    return gt_fs_stat(path).kind == GT_FS_FILE;
}

static inline bool gt_fs_is_dir(const char *path)
{
    return gt_fs_stat(path).kind == GT_FS_DIR;
}

bool gt_fs_is_link(const char *path);
bool gt_fs_is_program(const char *path);
/* Whether sh would run it. On Windows, where no file has a mode for that, any file will do. */
bool gt_fs_is_script(const char *path);
/* An empty folder, not a link to one, that its owner can read and write. */
bool gt_fs_is_empty_dir(const char *path);

/* The absolute path without links, or NULL if it does not exist. */
char *gt_fs_real_path(gt_arena *arena, const char *path);
/* What a symbolic link holds, or NULL if `path` is not one. */
char *gt_fs_read_link(gt_arena *arena, const char *path);
/* The names in a folder, sorted. Empty if it cannot be read. */
gt_strings gt_fs_list(gt_arena *arena, const char *dir);

typedef enum { GT_FS_READ, GT_FS_WRITE, GT_FS_CREATE /* fails if it exists */ } gt_fs_access;
/* A binary stream that no child inherits. Returns NULL, with errno set, on failure. */
FILE *gt_fs_open(const char *path, gt_fs_access access);

/* Appends the file to `out`. Fails if it holds more than `limit` bytes. */
bool gt_fs_read(const char *path, size_t limit, gt_buffer *out, gt_error *err);
/* The whole file, or NULL if it cannot be read. */
char *gt_fs_read_text(gt_arena *arena, const char *path);
/* Calls `visit` with each line, without its LF; an unfinished last line too. Stops when `visit`
 * returns false. Returns false if the file cannot be opened. */
typedef bool gt_line_visitor(void *context, char *line, size_t length);
bool gt_fs_each_line(const char *path, gt_line_visitor *visit, void *context);

/* A memory-mapped file. */
typedef struct {
    const void *bytes;
    size_t size;
} gt_mapping;
/* Returns false, with errno set, unless `path` is a regular file that can be read. */
bool gt_fs_map(const char *path, gt_mapping *mapping);
void gt_fs_unmap(gt_mapping mapping);

bool gt_fs_write(const char *path, const void *bytes, size_t length, gt_error *err);
/* The same for a new file. Fails if anything has that name, a broken link too. */
bool gt_fs_create(const char *path, const char *text, gt_error *err);
/* Leaves the file and its time alone if it holds this text already. */
bool gt_fs_update(const char *path, const char *text, gt_error *err);
/* Sets a file's mtime to now. */
bool gt_fs_touch(const char *path);
bool gt_fs_rename(const char *from, const char *to, gt_error *err);
/* Makes `link` another name for `target`, which should be absolute. Where Windows allows no link
 * to a file, it makes a copy. */
bool gt_fs_link(const char *target, const char *link, gt_error *err);
/* Adds execute permission wherever there is read permission. */
bool gt_fs_make_program(const char *path, gt_error *err);
bool gt_fs_copy_mode(const char *from, const char *to, gt_error *err);

/* Makes a folder and any missing parents. */
bool gt_fs_make_dirs(const char *path, gt_error *err);
/* A new private folder in the system's temporary folder. Returns NULL on failure. */
char *gt_fs_make_temp_dir(gt_arena *arena, const char *prefix, gt_error *err);
/* Removes a file or a folder with its contents, as far as it can. Never follows links. */
void gt_fs_remove_tree(const char *path);

typedef enum { GT_LOCK_TAKEN, GT_LOCK_BUSY, GT_LOCK_FAILED } gt_lock_result;
/* Tries to lock the file at `path` until this process ends. */
gt_lock_result gt_fs_try_lock(const char *path, gt_error *err);

/* Fills `err` from errno: "cannot <action> '<path>': <reason>". Returns false. */
bool gt_fs_fail(gt_error *err, const char *action, const char *path);
