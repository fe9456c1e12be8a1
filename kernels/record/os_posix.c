#include "record/os.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

_Static_assert(PATH_MAX <= GT_OS_LONGEST_PATH, "realpath has the room that it needs");

const char *gt_os_getenv(const char *name)
{
    return getenv(name);
}

FILE *gt_os_fopen(const char *path, const char *mode)
{
    return fopen(path, mode);
}

bool gt_os_real_path(const char *path, char *real)
{
    return realpath(path, real);
}

bool gt_os_is_absolute(const char *path)
{
    return *path == '/';
}

void *gt_os_alloc_aligned(size_t alignment, size_t size)
{
    return aligned_alloc(alignment, size);
}

void gt_os_free_aligned(void *block)
{
    free(block);
}

long long gt_os_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

bool gt_os_append(const char *path, const char *bytes, size_t length)
{
    int fd = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    bool written = write(fd, bytes, length) == (ssize_t)length;
    close(fd);
    return written;
}

void gt_os_give_up(const char *message, int status)
{
    ssize_t unused = write(STDERR_FILENO, message, strlen(message));
    (void)unused;
    _exit(status);
}
