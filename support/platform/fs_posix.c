#include "platform/fs.h"

#include "platform/fs_system.h"
#include "platform/unix.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static gt_fs_info describe(const char *path, int flags)
{
    struct stat status;
    if (fstatat(AT_FDCWD, path, &status, flags) != 0)
        return (gt_fs_info){.kind = GT_FS_MISSING};
    return (gt_fs_info){
        .kind = S_ISREG(status.st_mode)   ? GT_FS_FILE
                : S_ISDIR(status.st_mode) ? GT_FS_DIR
                                          : GT_FS_OTHER,
        .size = status.st_size,
        .modified_ns = gt_unix_modified_ns(&status),
    };
}

gt_fs_info gt_fs_stat(const char *path)
{
    return describe(path, 0);
}

gt_fs_info gt_fs_stat_link(const char *path)
{
    return describe(path, AT_SYMLINK_NOFOLLOW);
}

bool gt_fs_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool gt_fs_is_program(const char *path)
{
    return access(path, X_OK) == 0 && gt_fs_is_file(path);
}

bool gt_fs_is_script(const char *path)
{
    return gt_fs_is_program(path);
}

char *gt_fs_real_path(gt_arena *arena, const char *path)
{
    char *real = realpath(path, NULL), *copy = gt_arena_strdup(arena, real);
    free(real);
    return copy;
}

bool gt_fs_is_empty_dir(const char *path)
{
    struct stat info;
    if (lstat(path, &info) != 0 || !S_ISDIR(info.st_mode) || (info.st_mode & S_IRWXU) != S_IRWXU)
        return false;
    DIR *stream = opendir(path);
    if (!stream)
        return false;
    const struct dirent *entry = readdir(stream);
    while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0))
        entry = readdir(stream);
    closedir(stream);
    return !entry;
}

gt_strings gt_fs_list(gt_arena *arena, const char *dir)
{
    gt_strings names = {0};
    DIR *stream = opendir(dir);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            gt_strings_add(arena, &names, gt_arena_strdup(arena, entry->d_name));
    }
    closedir(stream);
    gt_strings_sort(&names);
    return names;
}

bool gt_fs_read(const char *path, size_t limit, gt_buffer *out, gt_error *err)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return gt_fs_fail(err, "read", path);
    char block[16384];
    size_t total = 0;
    ssize_t length;
    while ((length = read(fd, block, sizeof block)) > 0 && (total += (size_t)length) <= limit)
        gt_buffer_add(out, block, (size_t)length);

    if (length < 0)
        gt_fs_fail(err, "read", path);
    else if (length > 0)
        gt_error_set(err, GT_NOWHERE, "'%s' is larger than the limit of %zu bytes", path, limit);
    close(fd);
    return length == 0;
}

bool gt_fs_map(const char *path, gt_mapping *mapping)
{
    /* Without O_NONBLOCK, opening a pipe would wait for its writer. */
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    struct stat info;
    const void *bytes = MAP_FAILED;
    errno = EINVAL;
    if (fstat(fd, &info) == 0 && S_ISREG(info.st_mode)) {
        mapping->size = (size_t)info.st_size;
        bytes = mapping->size ? mmap(NULL, mapping->size, PROT_READ, MAP_PRIVATE, fd, 0) : "";
    }
    int reason = errno;
    close(fd);
    errno = reason;
    mapping->bytes = bytes;
    return bytes != MAP_FAILED;
}

void gt_fs_unmap(gt_mapping mapping)
{
    if (mapping.size)
        munmap((void *)mapping.bytes, mapping.size);
}

FILE *gt_fs_open(const char *path, gt_fs_access access)
{
    static const char *const modes[] = {
        [GT_FS_READ] = "rbe", [GT_FS_WRITE] = "wbe", [GT_FS_CREATE] = "wbxe"};
    return fopen(path, modes[access]);
}

bool gt_fs_make_one_dir(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool gt_fs_touch(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0;
}

bool gt_fs_rename(const char *from, const char *to, gt_error *err)
{
    return rename(from, to) == 0 || gt_fs_fail(err, "write", to);
}

bool gt_fs_link(const char *target, const char *link, gt_error *err)
{
    return symlink(target, link) == 0 || errno == EEXIST || gt_fs_fail(err, "create", link);
}

bool gt_fs_make_program(const char *path, gt_error *err)
{
    struct stat status;
    return (stat(path, &status) == 0 &&
            chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0) ||
           gt_fs_fail(err, "write", path);
}

bool gt_fs_copy_mode(const char *from, const char *to, gt_error *err)
{
    struct stat status;
    return (stat(from, &status) == 0 && chmod(to, status.st_mode & 0777) == 0) ||
           gt_fs_fail(err, "write", to);
}

char *gt_fs_make_temp_dir(gt_arena *arena, const char *prefix, gt_error *err)
{
    const char *parent = getenv("TMPDIR");
    char *path = gt_format(arena, "%s/%s-XXXXXX", parent && *parent ? parent : "/tmp", prefix);
    if (mkdtemp(path))
        return gt_fs_real_path(arena, path);
    gt_fs_fail(err, "create the folder", path);
    return NULL;
}

void gt_fs_remove_tree(const char *path)
{
    if (rmdir(path) == 0 || errno == ENOENT)
        return;
    if (errno == ENOTDIR) {
        unlink(path);
        return;
    }
    /* A test may have left a folder that its owner cannot list or change. */
    chmod(path, 0700);
    gt_arena *scratch = gt_arena_open();
    gt_strings names = gt_fs_list(scratch, path);
    GT_EACH(const char *, name, names)
        gt_fs_remove_tree(gt_format(scratch, "%s/%s", path, *name));
    gt_arena_close(scratch);
    rmdir(path);
}

gt_lock_result gt_fs_try_lock(const char *path, gt_error *err)
{
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0) {
        gt_fs_fail(err, "write", path);
        return GT_LOCK_FAILED;
    }
    /* Some cluster file systems have no locks. Running unlocked beats not running. */
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return GT_LOCK_TAKEN;
    close(fd);
    return GT_LOCK_BUSY;
}
