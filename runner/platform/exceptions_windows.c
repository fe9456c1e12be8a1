/* A process that crashes on Windows ends with the exception's code as its exit status. */
#include "platform/jobs_windows.h"

#include <signal.h>

static const struct {
    DWORD code;
    const char *name;
    int signal; /* that the C library makes of it */
} exceptions[] = {
    {0x40000015, "STATUS_FATAL_APP_EXIT", SIGABRT},
    {0x20474343, "an uncaught C++ exception", SIGABRT},
    {0xE06D7363, "an uncaught C++ exception", SIGABRT},
    {0x80000002, "EXCEPTION_DATATYPE_MISALIGNMENT", 0},
    {0x80000003, "EXCEPTION_BREAKPOINT", 0},
    {0xC0000005, "EXCEPTION_ACCESS_VIOLATION", SIGSEGV},
    {0xC0000006, "EXCEPTION_IN_PAGE_ERROR", 0},
    {0xC0000017, "STATUS_NO_MEMORY", 0},
    {0xC000001D, "EXCEPTION_ILLEGAL_INSTRUCTION", SIGILL},
    {0xC000007B, "STATUS_INVALID_IMAGE_FORMAT: a DLL is for another kind of processor", 0},
    {0xC000008E, "EXCEPTION_FLT_DIVIDE_BY_ZERO", SIGFPE},
    {0xC0000090, "EXCEPTION_FLT_INVALID_OPERATION", SIGFPE},
    {0xC0000091, "EXCEPTION_FLT_OVERFLOW", SIGFPE},
    {0xC0000094, "EXCEPTION_INT_DIVIDE_BY_ZERO", SIGFPE},
    {0xC0000095, "EXCEPTION_INT_OVERFLOW", SIGFPE},
    {0xC0000096, "EXCEPTION_PRIV_INSTRUCTION", SIGILL},
    {0xC00000FD, "EXCEPTION_STACK_OVERFLOW", SIGSEGV},
    {0xC0000135, "STATUS_DLL_NOT_FOUND: a DLL that it needs is not on PATH", 0},
    {0xC0000139, "STATUS_ENTRYPOINT_NOT_FOUND: a DLL on PATH is of another version", 0},
    {0xC000013A, "STATUS_CONTROL_C_EXIT", SIGINT},
    {0xC0000142, "STATUS_DLL_INIT_FAILED", 0},
    {0xC0000374, "STATUS_HEAP_CORRUPTION", 0},
    {0xC0000409, "STATUS_STACK_BUFFER_OVERRUN: abort(), or a check that failed fast", SIGABRT},
    {0xC0000417, "STATUS_INVALID_CRUNTIME_PARAMETER", 0},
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
