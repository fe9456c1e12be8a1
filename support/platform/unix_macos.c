#include "platform/unix.h"

#include "platform/fs.h"
#include "platform/system.h"

#include <crt_externs.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *gt_system_os(void)
{
    return "macos";
}

const char *gt_system_driver_library(void)
{
    return "libcuda.dylib";
}

int64_t gt_unix_modified_ns(const struct stat *status)
{
    return status->st_mtimespec.tv_sec * INT64_C(1000000000) + status->st_mtimespec.tv_nsec;
}

/* There is no pipe2. Only one thread starts processes, so none starts between these calls. */
bool gt_unix_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

char **gt_unix_environment(void)
{
    return *_NSGetEnviron();
}

/* Given a relative path and a folder, posix_spawn starts the program and yet returns ENOENT. */
const char *gt_unix_spawn_path(gt_arena *arena, const char *program, const char *dir)
{
    const char *start = dir && *program != '/' ? gt_fs_real_path(arena, dir) : NULL;
    return start ? gt_format(arena, "%s/%s", start, program) : program;
}
