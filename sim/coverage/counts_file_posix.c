#include "counts_file.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

char *gt_sim_counts_file_place(const char *path)
{
    const char *prefix = getenv("GCOV_PREFIX"), *strip = getenv("GCOV_PREFIX_STRIP");
    long levels = strip ? strtol(strip, NULL, 10) : 0;
    if (!prefix || !*prefix)
        prefix = levels > 0 ? "." : "";
    for (; levels > 0 && strchr(path + 1, '/'); levels--)
        path = strchr(path + 1, '/');
    char *placed;
    return asprintf(&placed, "%s%s", prefix, path) < 0 ? NULL : placed;
}

static int open_with_parents(char *path)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file >= 0)
        return file;
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    return open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

static void complain(const char *path)
{
    const char *const parts[] = {"gputest: cannot write the coverage counts to ", path, "\n"};
    for (size_t i = 0; i < 3 && write(STDERR_FILENO, parts[i], strlen(parts[i])) >= 0;)
        i++;
}

void gt_sim_counts_file_add(char *path, const gt_sim_count_layout *layout, const uint64_t *counts,
                            uint32_t *room)
{
    ssize_t size = (ssize_t)(layout->words * sizeof *room);
    int file = open_with_parents(path);
    if (file < 0) {
        complain(path);
        return;
    }
    flock(file, LOCK_EX);
    if (pread(file, room, (size_t)size, 0) != size ||
        memcmp(room, layout->blank, layout->header_words * sizeof *room) != 0)
        memcpy(room, layout->blank, (size_t)size);
    gt_sim_count_layout_add(layout, counts, room);
    if (pwrite(file, room, (size_t)size, 0) != size || ftruncate(file, size) != 0)
        complain(path);
    close(file);
}

void gt_sim_counts_on_fork(void (*handler)(void))
{
    pthread_atfork(NULL, NULL, handler);
}
