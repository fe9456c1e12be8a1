#include "system.h"

#include "notes.h"
#include "signals_posix.h"

#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void gt_sim_pages_expect_dense(void *pages, size_t size)
{
    madvise(pages, size, MADV_HUGEPAGE);
}

int gt_sim_cpu_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static bool is_running(long thread)
{
    char text[64];
    snprintf(text, sizeof text, "/proc/self/task/%ld/stat", thread);
    FILE *file = fopen(text, "re");
    if (!file)
        return false;
    /* The state follows the name, which is in parentheses. D is a wait for the disk. */
    const char *name_end = fgets(text, sizeof text, file) ? strrchr(text, ')') : NULL;
    fclose(file);
    return name_end && name_end[1] && (name_end[2] == 'R' || name_end[2] == 'D');
}

bool gt_sim_other_threads_are_running(void)
{
    long self = syscall(SYS_gettid);
    bool found = false;
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return false;
    for (const struct dirent *entry; !found && (entry = readdir(threads));) {
        long thread = strtol(entry->d_name, NULL, 10);
        found = thread && thread != self && is_running(thread);
    }
    closedir(threads);
    return found;
}

bool gt_sim_is_malformed_access(const siginfo_t *info)
{
    return info->si_code == (info->si_signo == SIGBUS ? BUS_ADRALN : SI_KERNEL);
}

/* Any use of the runtime links this file. The note has nothing to point to. */
GT_SIM_NOTE(GT_SIM_RUNTIME_NOTE, .)
