#include "platform/lineage.h"

#include "platform/fs.h"

#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

void gt_lineage_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static bool read_proc(int pid, const char *name, gt_buffer *out)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    gt_error err = {0};
    bool ok = gt_fs_read(path, SIZE_MAX, out, &err);
    gt_error_clear(&err);
    return ok;
}

gt_lineage_info gt_lineage_inspect(int pid)
{
    gt_lineage_info info = {0};
    gt_buffer stat = {0};
    read_proc(pid, "stat", &stat);

    /* "pid (name) state parent group session ...", where the name may hold anything. */
    const char *text = gt_buffer_text(&stat), *open = strchr(text, '('), *end = strrchr(text, ')');
    char state;
    if (open && end && sscanf(end, ") %c %d %*d %d", &state, &info.parent, &info.session) == 3) {
        info.running = state != 'Z' && state != 'X';
        snprintf(info.name, sizeof info.name, "%.*s", (int)(end - open - 1), open + 1);
    }
    gt_buffer_close(&stat);
    return info;
}

/* Returns false if the kernel keeps no such list (it lacks CONFIG_PROC_CHILDREN). */
static bool add_thread_children(gt_arena *arena, int pid, const char *thread, gt_pids *children)
{
    gt_buffer list = {0};
    bool ok = read_proc(pid, gt_format(arena, "task/%s/children", thread), &list);
    char *next = list.data;
    for (long child; next && (child = strtol(next, &next, 10)) > 0;)
        GT_PUSH(arena, children, (int)child);
    gt_buffer_close(&list);
    return ok;
}

static void search_all_processes(gt_arena *arena, int pid, gt_pids *children)
{
    gt_strings names = gt_fs_list(arena, "/proc");
    GT_EACH(const char *, name, names) {
        int candidate = (int)strtol(*name, NULL, 10);
        if (candidate > 0 && gt_lineage_inspect(candidate).parent == pid)
            GT_PUSH(arena, children, candidate);
    }
}

void gt_lineage_children(gt_arena *arena, int pid, gt_pids *children)
{
    /* Asked after every test, so kept short: our main thread starts and adopts all our children. */
    if (pid == getpid()) {
        if (!add_thread_children(arena, pid, gt_format(arena, "%d", pid), children))
            search_all_processes(arena, pid, children);
        return;
    }
    gt_strings threads = gt_fs_list(arena, gt_format(arena, "/proc/%d/task", pid));
    bool listed = false;
    GT_EACH(const char *, thread, threads)
        listed |= add_thread_children(arena, pid, *thread, children);
    if (threads.count && !listed)
        search_all_processes(arena, pid, children);
}

char *gt_lineage_variable(gt_arena *arena, int pid, const char *name)
{
    gt_buffer block = {0};
    char *value = NULL;
    size_t length = strlen(name);
    read_proc(pid, "environ", &block);
    for (size_t at = 0; at < block.length && !value; at += strlen(block.data + at) + 1) {
        if (strncmp(block.data + at, name, length) == 0 && block.data[at + length] == '=')
            value = gt_arena_strdup(arena, block.data + at + length + 1);
    }
    gt_buffer_close(&block);
    return value;
}
