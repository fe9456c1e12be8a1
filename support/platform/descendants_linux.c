/* /proc/PID/task/TID/children would be simpler, but many kernels are built without it. */
#include "platform/descendants.h"

#include "platform/descendants_select.h"
#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

void gt_descendants_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static void read_proc(int pid, const char *name, gt_buffer *out)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    gt_error err = {0};
    gt_fs_read(path, SIZE_MAX, out, &err);
    gt_error_clear(&err);
}

/* Returns false for a process that is gone, or only waits to be reaped. */
static bool inspect(int pid, gt_descendant *process)
{
    gt_buffer stat = {0};
    read_proc(pid, "stat", &stat);

    /* "pid (name) state parent group session ...", where the name may hold anything. */
    const char *text = gt_buffer_text(&stat), *open = strchr(text, '('), *end = strrchr(text, ')');
    char state = 'X';
    *process = (gt_descendant){.pid = pid};
    if (open && end && sscanf(end, ") %c %d %*d %d", &state, &process->parent, &process->session))
        snprintf(process->name, sizeof process->name, "%.*s", (int)(end - open - 1), open + 1);
    gt_buffer_close(&stat);
    return state != 'Z' && state != 'X';
}

gt_descendants gt_descendants_list(gt_arena *arena)
{
    gt_descendants all = {0};
    gt_strings names = gt_fs_list(arena, "/proc");
    GT_EACH(const char *, name, names) {
        gt_descendant process;
        int pid = (int)strtol(*name, NULL, 10);
        if (pid > 0 && inspect(pid, &process))
            GT_PUSH(arena, &all, process);
    }
    return gt_descendants_select(arena, all, getpid());
}

/* Process ids are handed out in rising order, and /proc/loadavg ends with the latest. */
bool gt_descendants_children_after(gt_arena *arena, int pid, gt_pids *children)
{
    enum { MAX_TO_TRY = 2000 };
    const char *load = gt_fs_read_text(arena, "/proc/loadavg");
    const char *last_field = load ? strrchr(load, ' ') : NULL;
    long latest = last_field ? strtol(last_field, NULL, 10) : 0;
    if (latest < pid || latest > pid + MAX_TO_TRY)
        return false;
    for (int later = pid + 1; later <= latest; later++) {
        siginfo_t info;
        if (waitid(P_PID, (id_t)later, &info, WEXITED | WNOHANG | WNOWAIT) == 0)
            GT_PUSH(arena, children, later);
    }
    return true;
}

char *gt_descendants_variable(gt_arena *arena, int pid, const char *name)
{
    gt_buffer block = {0};
    read_proc(pid, "environ", &block);
    char *value = gt_descendants_block_variable(arena, block.data, block.length, name);
    gt_buffer_close(&block);
    return value;
}
