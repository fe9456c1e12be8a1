/* Starts processes. jobs_windows.c follows them from there. */
#include "platform/spawn.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/jobs_windows.h"
#include "platform/system.h"
#include "platform/wide_windows.h"
#include "platform/windows_cmdline.h"

#include <fcntl.h>
#include <io.h>

enum { INPUT_STREAM, OUTPUT_STREAM, ERROR_STREAM, STREAMS };

typedef struct {
    const char *program; /* its whole path */
    gt_strings argv;
    const char *dir;
    wchar_t *environment; /* NULL for ours */
    HANDLE streams[STREAMS];
    DWORD flags;
} launch;

static SECURITY_ATTRIBUTES inheritable = {.nLength = sizeof inheritable, .bInheritHandle = TRUE};

static bool is_open(HANDLE handle)
{
    return handle && handle != INVALID_HANDLE_VALUE;
}

static HANDLE inheritable_copy(HANDLE handle)
{
    HANDLE self = GetCurrentProcess(), copy = NULL;
    if (is_open(handle))
        DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

static void close_streams(const launch *l)
{
    for (int i = 0; i < STREAMS; i++) {
        if (is_open(l->streams[i]))
            CloseHandle(l->streams[i]);
    }
}

/* The child inherits its three streams and no other handle of ours. */
static bool create(gt_arena *arena, launch *l, PROCESS_INFORMATION *process, gt_error *err)
{
    gt_strings argv = {0};
    gt_strings_add_all(arena, &argv, l->argv);
    argv.items[0] = l->program;
    wchar_t *line = gt_wide(arena, gt_system_command_line(arena, argv, err));
    if (!line)
        return false;

    HANDLE handles[STREAMS];
    size_t count = 0;
    for (int i = 0; i < STREAMS; i++) {
        if (is_open(l->streams[i]))
            handles[count++] = l->streams[i];
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {
        .StartupInfo = {.cb = sizeof startup,
                        .dwFlags = STARTF_USESTDHANDLES,
                        .hStdInput = l->streams[INPUT_STREAM],
                        .hStdOutput = l->streams[OUTPUT_STREAM],
                        .hStdError = l->streams[ERROR_STREAM]},
        .lpAttributeList = gt_arena_alloc(arena, size),
    };
    if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size))
        return gt_windows_fail(err, "start", l->program);
    const char *dir = l->dir ? gt_text_replace(arena, l->dir, "/", "\\") : NULL;
    bool created =
        ((!count ||
          UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                    handles, count * sizeof *handles, NULL, NULL)) &&
         CreateProcessW(NULL, line, NULL, NULL, count > 0,
                        l->flags | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                        l->environment, gt_wide(arena, dir), &startup.StartupInfo, process)) ||
        gt_windows_fail(err, "start", l->program);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return created;
}

static const char *find(gt_arena *arena, const char *name, const char *dir, gt_error *err)
{
    const char *path = dir ? gt_path_join(arena, dir, name) : name;
    const char *found = gt_system_find_program(arena, path, NULL);
    if (!found)
        gt_error_set(err, GT_NOWHERE, "cannot start '%s': %s", name,
                     gt_fs_is_file(path) ? "Windows starts only .exe, .com, .bat and .cmd files"
                                         : "No such file or directory");
    return found;
}

/* Anonymous pipes cannot be read without waiting. Returns our end, or NULL. */
static HANDLE make_pipe(HANDLE *their_end)
{
    enum { CAPACITY = 64 * 1024 };
    static unsigned long made;
    char name[80];
    snprintf(name, sizeof name, "\\\\.\\pipe\\gputest-%d-%llu-%lu", gt_system_pid(),
             GetTickCount64(), ++made);
    HANDLE ours = CreateNamedPipeA(
        name, PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, 0, CAPACITY, 0, NULL);
    if (!is_open(ours))
        return NULL;
    *their_end = CreateFileA(name, GENERIC_WRITE | FILE_READ_ATTRIBUTES, 0, &inheritable,
                             OPEN_EXISTING, 0, NULL);
    if (is_open(*their_end))
        return ours;
    CloseHandle(ours);
    return NULL;
}

/* Standard error holds the pipe by now, if there is one. */
static bool redirect(gt_arena *arena, launch *l, const gt_spawn_options *options, gt_error *err)
{
    const DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    l->streams[INPUT_STREAM] =
        CreateFileW(L"NUL", GENERIC_READ, shared, &inheritable, OPEN_EXISTING, 0, NULL);
    l->streams[OUTPUT_STREAM] =
        options->output_path ? CreateFileW(gt_wide(arena, options->output_path), GENERIC_WRITE,
                                           shared, &inheritable, CREATE_ALWAYS, 0, NULL)
                             : inheritable_copy(l->streams[ERROR_STREAM]);
    if (!is_open(l->streams[OUTPUT_STREAM]))
        return gt_windows_fail(err, "redirect the output of", l->program);
    if (options->errors_to_file) {
        if (is_open(l->streams[ERROR_STREAM]))
            CloseHandle(l->streams[ERROR_STREAM]);
        l->streams[ERROR_STREAM] = inheritable_copy(l->streams[OUTPUT_STREAM]);
    }
    return true;
}

/* It starts suspended, so that it can start nothing before it is in its job. Returns its id. */
static int start_in_job(gt_arena *arena, launch *l, gt_error *err)
{
    /* In a group of its own it ignores the console's Ctrl-C, which is for us to pass on. */
    l->flags =
        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | (GetConsoleCP() ? 0 : CREATE_NO_WINDOW);
    PROCESS_INFORMATION process = {0};
    if (!create(arena, l, &process, err))
        return 0;
    bool added = gt_job_objects_add(process.hProcess) ||
                 gt_windows_fail(err, "make a Job Object for", l->program);
    if (added) {
        ResumeThread(process.hThread);
    } else {
        TerminateProcess(process.hProcess, EXIT_FAILURE);
        CloseHandle(process.hProcess);
    }
    CloseHandle(process.hThread);
    return added ? (int)process.dwProcessId : 0;
}

int gt_spawn(const gt_spawn_options *options, int *pipe_fd, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    launch l = {find(scratch, options->program, options->dir, err), options->argv, options->dir,
                .environment = gt_wide_environment(scratch, options->environment)};
    HANDLE pipe = l.program ? make_pipe(&l.streams[ERROR_STREAM]) : NULL;
    int fd = pipe ? _open_osfhandle((intptr_t)pipe, _O_RDONLY | _O_NOINHERIT) : -1, pid = 0;
    if (fd >= 0 && redirect(scratch, &l, options, err))
        pid = start_in_job(scratch, &l, err);
    else if (fd < 0 && l.program)
        gt_windows_fail(err, "make a pipe for", l.program);
    close_streams(&l);
    gt_arena_close(scratch);
    if (pid)
        *pipe_fd = fd;
    else if (fd >= 0)
        _close(fd);
    else if (pipe)
        CloseHandle(pipe);
    return pid;
}

static bool run_to_end(gt_arena *arena, launch *l, gt_exit *status, gt_error *err)
{
    PROCESS_INFORMATION process = {0};
    if (!create(arena, l, &process, err))
        return false;
    WaitForSingleObject(process.hProcess, INFINITE);
    *status = gt_exit_of(process.hProcess);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return true;
}

bool gt_spawn_wait(gt_strings argv, gt_exit *status, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    launch l = {find(scratch, argv.items[0], NULL, err), argv,
                .streams = {inheritable_copy(GetStdHandle(STD_INPUT_HANDLE)),
                            inheritable_copy(GetStdHandle(STD_OUTPUT_HANDLE)),
                            inheritable_copy(GetStdHandle(STD_ERROR_HANDLE))}};
    bool ran = l.program && run_to_end(scratch, &l, status, err);
    close_streams(&l);
    gt_arena_close(scratch);
    return ran;
}

bool gt_spawn_wait_to_file(gt_strings argv, const char *path, gt_exit *status, gt_error *err)
{
    gt_arena *scratch = gt_arena_open();
    launch l = {find(scratch, argv.items[0], NULL, err), .argv = argv};
    gt_spawn_options options = {.output_path = path, .errors_to_file = true};
    bool ran =
        l.program && redirect(scratch, &l, &options, err) && run_to_end(scratch, &l, status, err);
    close_streams(&l);
    gt_arena_close(scratch);
    return ran;
}
