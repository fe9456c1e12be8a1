/* The C library and libuv both take UTF-8 here: see startup_windows.c. */
#include "platform/fs.h"

#include "base/path.h"
#include "platform/fs_system.h"
#include "platform/system.h"
#include "platform/wide_windows.h"
#include "platform/windows_cmdline.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

/* Ends a request of libuv's, and returns its status. */
static int done(uv_fs_t *request, int status)
{
    uv_fs_req_cleanup(request);
    return status;
}

static bool check(int status, const char *action, const char *path, gt_error *err)
{
    return status >= 0 ||
           GT_FAIL(err, GT_NOWHERE, "cannot %s '%s': %s", action, path, uv_strerror(status));
}

static HANDLE open_handle(const char *path, DWORD access, DWORD disposition)
{
    gt_arena *scratch = gt_arena_open();
    HANDLE handle = CreateFileW(gt_wide(scratch, path), access, SHARE_ALL, NULL, disposition,
                                FILE_FLAG_BACKUP_SEMANTICS, NULL);
    DWORD reason = GetLastError();
    gt_arena_close(scratch);
    SetLastError(reason);
    return handle;
}

static gt_fs_info describe(uv_fs_t *request, int status)
{
    const uv_stat_t *facts = &request->statbuf;
    if (done(request, status) < 0)
        return (gt_fs_info){.kind = GT_FS_MISSING};
    return (gt_fs_info){
        .kind = (facts->st_mode & S_IFMT) == S_IFREG   ? GT_FS_FILE
                : (facts->st_mode & S_IFMT) == S_IFDIR ? GT_FS_DIR
                                                       : GT_FS_OTHER,
        .size = (int64_t)facts->st_size,
        .modified_ns = facts->st_mtim.tv_sec * INT64_C(1000000000) + facts->st_mtim.tv_nsec,
    };
}

gt_fs_info gt_fs_stat(const char *path)
{
    uv_fs_t request;
    return describe(&request, uv_fs_stat(NULL, &request, path, NULL));
}

gt_fs_info gt_fs_stat_link(const char *path)
{
    uv_fs_t request;
    return describe(&request, uv_fs_lstat(NULL, &request, path, NULL));
}

/* A junction counts as one. */
bool gt_fs_is_link(const char *path)
{
    uv_fs_t request;
    return done(&request, uv_fs_lstat(NULL, &request, path, NULL)) == 0 &&
           (request.statbuf.st_mode & S_IFMT) == S_IFLNK;
}

/* By its attributes, since the Store's aliases, such as python.exe, cannot be opened. */
bool gt_fs_is_program(const char *path)
{
    return gt_windows_is_program_file(path) &&
           !(GetFileAttributesA(path) & FILE_ATTRIBUTE_DIRECTORY);
}

bool gt_fs_is_script(const char *path)
{
    return gt_fs_is_file(path);
}

bool gt_fs_is_empty_dir(const char *path)
{
    uv_fs_t request;
    return gt_fs_stat_link(path).kind == GT_FS_DIR &&
           done(&request, uv_fs_scandir(NULL, &request, path, 0, NULL)) == 0;
}

char *gt_fs_real_path(gt_arena *arena, const char *path)
{
    uv_fs_t request;
    char *real = NULL;
    if (uv_fs_realpath(NULL, &request, path, NULL) == 0) {
        real = gt_path_join(arena, ".", request.ptr);
    } else if (gt_fs_stat(path).kind != GT_FS_MISSING) { /* some RAM disks cannot tell */
        char *full = _fullpath(NULL, path, 0);
        real = full ? gt_path_join(arena, ".", full) : NULL;
        free(full);
    }
    uv_fs_req_cleanup(&request);
    return real;
}

gt_strings gt_fs_list(gt_arena *arena, const char *dir)
{
    gt_strings names = {0};
    uv_fs_t request;
    uv_dirent_t entry;
    int count = uv_fs_scandir(NULL, &request, dir, 0, NULL);
    while (count > 0 && uv_fs_scandir_next(&request, &entry) == 0)
        gt_strings_add(arena, &names, gt_arena_strdup(arena, entry.name));
    uv_fs_req_cleanup(&request);
    gt_strings_sort(&names);
    return names;
}

FILE *gt_fs_open(const char *path, gt_fs_access access)
{
    static const int flags[] = {[GT_FS_READ] = _O_RDONLY,
                                [GT_FS_WRITE] = _O_WRONLY | _O_CREAT | _O_TRUNC,
                                [GT_FS_CREATE] = _O_WRONLY | _O_CREAT | _O_EXCL};
    int fd = _open(path, flags[access] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (fd < 0 && errno == EACCES && gt_fs_is_dir(path))
        errno = EISDIR;
    FILE *file = fd < 0 ? NULL : _fdopen(fd, access == GT_FS_READ ? "rb" : "wb");
    if (fd >= 0 && !file)
        _close(fd);
    return file;
}

bool gt_fs_read(const char *path, size_t limit, gt_buffer *out, gt_error *err)
{
    FILE *file = gt_fs_open(path, GT_FS_READ);
    if (!file)
        return gt_fs_fail(err, "read", path);
    char block[16384];
    size_t total = 0, length;
    while ((length = fread(block, 1, sizeof block, file)) > 0 && (total += length) <= limit)
        gt_buffer_add(out, block, length);
    bool is_whole = ferror(file) ? gt_fs_fail(err, "read", path)
                                 : !length || GT_FAIL(err, GT_NOWHERE,
                                                      "'%s' is larger than the limit of %zu bytes",
                                                      path, limit);
    fclose(file);
    return is_whole;
}

static const void *map_view(HANDLE file)
{
    HANDLE section = CreateFileMappingW(file, NULL, PAGE_READONLY, 0, 0, NULL);
    if (!section)
        return NULL;
    const void *bytes = MapViewOfFile(section, FILE_MAP_READ, 0, 0, 0);
    CloseHandle(section);
    return bytes;
}

bool gt_fs_map(const char *path, gt_mapping *mapping)
{
    gt_fs_kind kind = gt_fs_stat(path).kind;
    HANDLE file =
        kind == GT_FS_FILE ? open_handle(path, GENERIC_READ, OPEN_EXISTING) : INVALID_HANDLE_VALUE;
    *mapping = (gt_mapping){0};
    if (file != INVALID_HANDLE_VALUE) {
        LARGE_INTEGER size;
        if (GetFileSizeEx(file, &size))
            *mapping = (gt_mapping){size.QuadPart ? map_view(file) : "", (size_t)size.QuadPart};
        CloseHandle(file);
    }
    errno = kind == GT_FS_MISSING ? ENOENT : kind == GT_FS_FILE ? EACCES : EINVAL;
    return mapping->bytes != NULL;
}

void gt_fs_unmap(gt_mapping mapping)
{
    if (mapping.size)
        UnmapViewOfFile(mapping.bytes);
}

bool gt_fs_touch(const char *path)
{
    HANDLE file = open_handle(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    bool touched = SetFileTime(file, NULL, &now, &now);
    CloseHandle(file);
    return touched;
}

/* A virus scanner or an indexer often has a new file open for a moment, which bars a rename. */
bool gt_fs_rename(const char *from, const char *to, gt_error *err)
{
    enum { LONGEST_PAUSE_MS = 512 };
    for (unsigned pause = 1;; pause *= 2) {
        uv_fs_t request;
        int status = done(&request, uv_fs_rename(NULL, &request, from, to, NULL));
        if ((status != UV_EPERM && status != UV_EBUSY && status != UV_EACCES) ||
            pause > LONGEST_PAUSE_MS)
            return check(status, "write", to, err);
        Sleep(pause);
    }
}

/* Symbolic links need a privilege, or developer mode. Junctions and hard links do not. */
static int make_link(const char *target, const char *link)
{
    uv_fs_t request;
    if (gt_fs_is_dir(target))
        return done(&request,
                    uv_fs_symlink(NULL, &request, target, link, UV_FS_SYMLINK_JUNCTION, NULL));
    done(&request, uv_fs_symlink(NULL, &request, target, link, 0, NULL));
    if (gt_fs_is_link(link) || done(&request, uv_fs_link(NULL, &request, target, link, NULL)) == 0)
        return 0;
    return done(&request, uv_fs_copyfile(NULL, &request, target, link, 0, NULL));
}

bool gt_fs_link(const char *target, const char *link, gt_error *err)
{
    if (gt_fs_stat_link(link).kind != GT_FS_MISSING)
        return true;
    gt_arena *scratch = gt_arena_open();
    char *whole = _fullpath(NULL, gt_path_join(scratch, gt_path_dir(scratch, link), target), 0);
    int status = whole ? make_link(whole, link) : UV_EINVAL;
    free(whole);
    gt_arena_close(scratch);
    return check(status, "create", link, err);
}

/* A file's extension, and no mode, makes it a program. */
bool gt_fs_make_program(const char *path, gt_error *err)
{
    return gt_fs_is_file(path) || check(UV_ENOENT, "write", path, err);
}

bool gt_fs_copy_mode(const char *from, const char *to, gt_error *err)
{
    struct _stat64 status;
    return (_stat64(from, &status) == 0 &&
            _chmod(to, status.st_mode & (_S_IREAD | _S_IWRITE)) == 0) ||
           gt_fs_fail(err, "write", to);
}

bool gt_fs_make_one_dir(const char *path)
{
    if (_mkdir(path) == 0)
        return true;
    /* The top of a drive or a share is refused, not found to exist. */
    int reason = errno;
    errno = reason != ENOENT && gt_fs_is_dir(path) ? EEXIST : reason;
    return false;
}

char *gt_fs_make_temp_dir(gt_arena *arena, const char *prefix, gt_error *err)
{
    wchar_t parent[MAX_PATH + 1] = L"";
    GetTempPathW(GT_COUNT(parent), parent);
    const char *pattern = gt_format(arena, "%s%s-XXXXXX", gt_narrow(arena, parent), prefix);
    uv_fs_t request;
    char *path =
        check(uv_fs_mkdtemp(NULL, &request, pattern, NULL), "create the folder", pattern, err)
            ? gt_fs_real_path(arena, request.path)
            : NULL;
    uv_fs_req_cleanup(&request);
    return path;
}

/* libuv's unlink also takes read-only files, as Git's are, and junctions. */
void gt_fs_remove_tree(const char *path)
{
    uv_fs_t request;
    if (gt_fs_stat_link(path).kind != GT_FS_DIR) {
        done(&request, uv_fs_unlink(NULL, &request, path, NULL));
        return;
    }
    gt_arena *scratch = gt_arena_open();
    gt_strings names = gt_fs_list(scratch, path);
    GT_EACH(const char *, name, names)
        gt_fs_remove_tree(gt_format(scratch, "%s/%s", path, *name));
    SetFileAttributesW(gt_wide(scratch, path), FILE_ATTRIBUTE_NORMAL);
    RemoveDirectoryW(gt_wide(scratch, path));
    gt_arena_close(scratch);
}

gt_lock_result gt_fs_try_lock(const char *path, gt_error *err)
{
    HANDLE file = open_handle(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
    if (file == INVALID_HANDLE_VALUE) {
        gt_windows_fail(err, "write", path);
        return GT_LOCK_FAILED;
    }
    /* Some shares have no locks. Running unlocked beats not running. */
    if (LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                   &(OVERLAPPED){0}) ||
        GetLastError() != ERROR_LOCK_VIOLATION)
        return GT_LOCK_TAKEN;
    CloseHandle(file);
    return GT_LOCK_BUSY;
}
