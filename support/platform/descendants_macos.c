/* Here launchd adopts every orphan. So each of its children that is our user's, and younger than
 * this process, is given as a stray. */
#include "platform/descendants.h"

#include "base/memory.h"
#include "platform/descendants_select.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/proc.h>
#include <sys/sysctl.h>
#include <sys/time.h>
#include <unistd.h>

enum { LAUNCHD = 1 };

void gt_descendants_adopt_orphans(void) {}

/* The caller frees the answer. On failure it is NULL, and `*size` is 0. */
static void *query(int *name, unsigned length, size_t *size)
{
    while (sysctl(name, length, NULL, size, NULL, 0) == 0) {
        *size += *size / 8 + 1; /* it may grow meanwhile */
        void *answer = gt_alloc(*size);
        if (sysctl(name, length, answer, size, NULL, 0) == 0)
            return answer;
        int reason = errno;
        free(answer);
        if (reason != ENOMEM)
            break;
    }
    *size = 0;
    return NULL;
}

static int64_t start_of(const struct kinfo_proc *process)
{
    struct timeval start = process->kp_proc.p_starttime;
    return start.tv_sec * INT64_C(1000000) + start.tv_usec;
}

gt_descendants gt_descendants_list(gt_arena *arena)
{
    int name[] = {CTL_KERN, KERN_PROC, KERN_PROC_RUID, (int)getuid()};
    size_t size = 0;
    struct kinfo_proc *table = query(name, GT_COUNT(name), &size);
    size_t count = size / sizeof *table;
    int64_t our_start = INT64_MAX;
    for (size_t i = 0; i < count; i++) {
        if (table[i].kp_proc.p_pid == getpid())
            our_start = start_of(&table[i]);
    }
    gt_descendants all = {0};
    for (size_t i = 0; i < count; i++) {
        if (table[i].kp_proc.p_stat == SZOMB || start_of(&table[i]) <= our_start)
            continue;
        gt_descendant process = {.pid = table[i].kp_proc.p_pid,
                                 .parent = table[i].kp_eproc.e_ppid,
                                 .session = getsid(table[i].kp_proc.p_pid),
                                 .is_stray = table[i].kp_eproc.e_ppid == LAUNCHD};
        snprintf(process.name, sizeof process.name, "%s", table[i].kp_proc.p_comm);
        GT_PUSH(arena, &all, process);
    }
    free(table);
    return gt_descendants_select(arena, all, getpid());
}

bool gt_descendants_children_after(gt_arena *arena, int pid, gt_pids *children)
{
    (void)arena, (void)pid, (void)children;
    return false;
}

/* The system may keep back the environment of its own protected programs. */
char *gt_descendants_variable(gt_arena *arena, int pid, const char *name)
{
    int question[] = {CTL_KERN, KERN_PROCARGS2, pid};
    size_t size = 0;
    char *bytes = query(question, GT_COUNT(question), &size);
    char *value = gt_descendants_procargs_variable(arena, bytes, size, name);
    free(bytes);
    return value;
}
