/* The part of spawn.h that follows the start, and all of descendants.h. */
#include "platform/jobs_windows.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/descendants.h"
#include "platform/wide_windows.h"

#include <stdlib.h>

typedef struct job {
    struct job *next;
    int leader;
    HANDLE handle, process, wait; /* while `process` is open, its id is not used again */
    bool is_reaped;
} job;

static job *jobs;
static WAITORTIMERCALLBACK on_leader_end;
static void *on_leader_end_context;

HANDLE gt_wait_start(HANDLE object, WAITORTIMERCALLBACK callback, void *context, ULONG flags)
{
    HANDLE wait = NULL;
    if (!RegisterWaitForSingleObject(&wait, object, callback, context, INFINITE,
                                     flags | WT_EXECUTEINWAITTHREAD)) {
        fputs("gputest: error: cannot wait for a process; out of memory or handles?\n", stderr);
        abort();
    }
    return wait;
}

void gt_wait_end(HANDLE wait)
{
    if (wait)
        UnregisterWaitEx(wait, INVALID_HANDLE_VALUE);
}

void gt_job_objects_notify(WAITORTIMERCALLBACK on_end, void *context)
{
    on_leader_end = on_end;
    on_leader_end_context = context;
}

bool gt_job_objects_add(HANDLE process)
{
    /* Without the second flag, a crash would wait for someone to close a dialog. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    HANDLE handle = CreateJobObjectW(NULL, NULL);
    if (!handle)
        return false;
    if (!SetInformationJobObject(handle, JobObjectExtendedLimitInformation, &limits,
                                 sizeof limits) ||
        !AssignProcessToJobObject(handle, process)) {
        DWORD reason = GetLastError();
        CloseHandle(handle);
        SetLastError(reason);
        return false;
    }
    job *added = gt_alloc(sizeof *added);
    *added = (job){jobs, (int)GetProcessId(process), handle, .process = process};
    if (on_leader_end)
        added->wait =
            gt_wait_start(process, on_leader_end, on_leader_end_context, WT_EXECUTEONLYONCE);
    jobs = added;
    return true;
}

static job **link_to(int leader)
{
    job **link = &jobs;
    while (*link && (*link)->leader != leader)
        link = &(*link)->next;
    return link;
}

void gt_spawn_forget(int pid)
{
    job **link = link_to(pid), *old = *link;
    if (!old)
        return;
    *link = old->next;
    gt_wait_end(old->wait);
    CloseHandle(old->handle);
    CloseHandle(old->process);
    free(old);
}

static bool is_running(HANDLE process)
{
    return WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
}

int gt_spawn_reap(gt_exit *status)
{
    for (job *j = jobs; j; j = j->next) {
        if (j->is_reaped || is_running(j->process))
            continue;
        j->is_reaped = true;
        *status = gt_exit_of(j->process);
        return j->leader;
    }
    return 0;
}

/* NULL unless `pid` is running, in that job. */
static HANDLE open_member(const job *j, DWORD pid)
{
    /* Wine's IsProcessInJob does not accept the limited right. */
    HANDLE process = OpenProcess(PROCESS_QUERY_INFORMATION | SYNCHRONIZE, FALSE, pid);
    BOOL is_member = FALSE;
    if (!process ||
        (IsProcessInJob(process, j->handle, &is_member) && is_member && is_running(process)))
        return process;
    CloseHandle(process);
    return NULL;
}

/* Ctrl-Break reaches only processes on our console, and with a wrong id may reach them all. */
static bool send_break(const job *j)
{
    DWORD attached[1024], count = GetConsoleProcessList(attached, GT_COUNT(attached));
    for (DWORD i = 0; count <= GT_COUNT(attached) && i < count; i++) {
        if (attached[i] == (DWORD)j->leader && is_running(j->process))
            return GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, attached[i]);
    }
    return false;
}

/* Only a whole job is ever stopped: it is asked through its leader, or ended for any member. */
void gt_spawn_stop(int pid, bool force)
{
    const job *led = *link_to(abs(pid));
    if (led && (force || !send_break(led)))
        TerminateJobObject(led->handle, EXIT_FAILURE);
    for (const job *j = jobs; j && force && !led && pid > 0; j = j->next) {
        HANDLE process = open_member(j, (DWORD)pid);
        if (process) {
            TerminateJobObject(j->handle, EXIT_FAILURE);
            CloseHandle(process);
        }
    }
}

static void add_members(gt_arena *arena, const job *j, gt_descendants *found)
{
    /* Of a larger job some are left out, but they are ended with the rest. */
    union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[512];
    } answer = {0};
    QueryInformationJobObject(j->handle, JobObjectBasicProcessIdList, &answer, sizeof answer, NULL);
    const ULONG_PTR *ids =
        answer.room + offsetof(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList) / sizeof *ids;
    for (DWORD i = 0; i < answer.list.NumberOfProcessIdsInList; i++) {
        HANDLE process = open_member(j, (DWORD)ids[i]);
        if (!process)
            continue;
        wchar_t path[4 * MAX_PATH] = L"";
        DWORD size = GT_COUNT(path);
        QueryFullProcessImageNameW(process, 0, path, &size);
        CloseHandle(process);
        const char *name = gt_path_name(gt_narrow(arena, path));
        gt_descendant member = {.pid = (int)ids[i], .session = j->leader, .top = (int)ids[i]};
        snprintf(member.name, sizeof member.name, "%s", name);
        /* The system starts this one to serve a console. */
        if (!gt_text_equal_nocase(name, "conhost.exe"))
            GT_PUSH(arena, found, member);
    }
}

void gt_descendants_adopt_orphans(void) {}

gt_descendants gt_descendants_list(gt_arena *arena)
{
    gt_descendants found = {0};
    for (const job *j = jobs; j; j = j->next)
        add_members(arena, j, &found);
    return found;
}

bool gt_descendants_children_after(gt_arena *arena, int pid, gt_pids *children)
{
    const job *led = *link_to(pid);
    gt_descendants members = {0};
    if (led)
        add_members(arena, led, &members);
    GT_EACH(const gt_descendant, member, members)
        GT_PUSH(arena, children, member->pid);
    return true;
}

/* No process can leave its job, so none has to be known by its environment. */
char *gt_descendants_variable(gt_arena *arena, int pid, const char *name)
{
    (void)arena, (void)pid, (void)name;
    return NULL;
}
