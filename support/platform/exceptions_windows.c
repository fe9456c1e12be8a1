/* A process that crashes on Windows ends with the exception's code as its exit status. */
#include "platform/jobs_windows.h"

#include <signal.h>

static const struct {
    DWORD code;
    int signal; /* that the C library makes of it */
    const char *name;
} exceptions[] = {
    {0x40000015, SIGABRT, "STATUS_FATAL_APP_EXIT"},
    {0x20474343, SIGABRT, "an uncaught C++ exception"},
    {0xE06D7363, SIGABRT, "an uncaught C++ exception"},
    {0x80000002, 0, "EXCEPTION_DATATYPE_MISALIGNMENT"},
    {0x80000003, 0, "EXCEPTION_BREAKPOINT"},
    {0xC0000005, SIGSEGV, "EXCEPTION_ACCESS_VIOLATION"},
    {0xC0000006, 0, "EXCEPTION_IN_PAGE_ERROR"},
    {0xC0000017, 0, "STATUS_NO_MEMORY"},
    {0xC000001D, SIGILL, "EXCEPTION_ILLEGAL_INSTRUCTION"},
    {0xC000007B, 0, "STATUS_INVALID_IMAGE_FORMAT: a DLL is for another kind of processor"},
    {0xC000008E, SIGFPE, "EXCEPTION_FLT_DIVIDE_BY_ZERO"},
    {0xC0000090, SIGFPE, "EXCEPTION_FLT_INVALID_OPERATION"},
    {0xC0000091, SIGFPE, "EXCEPTION_FLT_OVERFLOW"},
    {0xC0000094, SIGFPE, "EXCEPTION_INT_DIVIDE_BY_ZERO"},
    {0xC0000095, SIGFPE, "EXCEPTION_INT_OVERFLOW"},
    {0xC0000096, SIGILL, "EXCEPTION_PRIV_INSTRUCTION"},
    {0xC00000FD, SIGSEGV, "EXCEPTION_STACK_OVERFLOW"},
    {0xC0000135, 0, "STATUS_DLL_NOT_FOUND: a DLL that it needs is not on PATH"},
    {0xC0000139, 0, "STATUS_ENTRYPOINT_NOT_FOUND: a DLL on PATH is of another version"},
    {0xC000013A, SIGINT, "STATUS_CONTROL_C_EXIT"},
    {0xC0000142, 0, "STATUS_DLL_INIT_FAILED"},
    {0xC0000374, 0, "STATUS_HEAP_CORRUPTION"},
    {0xC0000409, SIGABRT, "STATUS_STACK_BUFFER_OVERRUN: abort(), or a check that failed fast"},
    {0xC0000417, 0, "STATUS_INVALID_CRUNTIME_PARAMETER"},
};

/* GT_COUNT(exceptions) if it is none of them. */
static size_t find(DWORD code)
{
    size_t i = 0;
    while (i < GT_COUNT(exceptions) && exceptions[i].code != code)
        i++;
    return i;
}

gt_exit gt_exit_of(HANDLE process)
{
    DWORD code = EXIT_FAILURE;
    GetExitCodeProcess(process, &code);
    bool is_exception = code >> 16 == 0xC000 || find(code) < GT_COUNT(exceptions);
    return is_exception ? (gt_exit){.signal = (int)code} : (gt_exit){.code = (int)code};
}

char *gt_signal_describe(gt_arena *arena, int signal)
{
    size_t i = find((DWORD)signal);
    return i < GT_COUNT(exceptions)
               ? gt_format(arena, "%s (0x%08X)", exceptions[i].name, (unsigned)signal)
               : gt_format(arena, "exception 0x%08X", (unsigned)signal);
}

bool gt_signal_is_from_loader(int signal)
{
    DWORD code = (DWORD)signal;
    return code == 0xC000007B || code == 0xC0000135 || code == 0xC0000139;
}

bool gt_exit_is_signal(gt_exit status, int signal)
{
    enum { STATUS_OF_ANY_RAISE = 3 };
    size_t i = find((DWORD)status.signal);
    return i < GT_COUNT(exceptions) ? exceptions[i].signal == signal
                                    : status.code == STATUS_OF_ANY_RAISE;
}
