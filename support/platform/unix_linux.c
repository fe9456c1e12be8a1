#include "platform/unix.h"

#include "platform/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

const char *gt_system_os(void)
{
    return "linux";
}

const char *gt_system_driver_library(void)
{
    return "libcuda.so.1";
}

int64_t gt_unix_modified_ns(const struct stat *status)
{
    return status->st_mtim.tv_sec * INT64_C(1000000000) + status->st_mtim.tv_nsec;
}

bool gt_unix_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

char **gt_unix_environment(void)
{
    return environ;
}

const char *gt_unix_spawn_path(gt_arena *arena, const char *program, const char *dir)
{
    (void)arena, (void)dir;
    return program;
}
