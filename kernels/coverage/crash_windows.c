#include "coverage/crash.h"

#include "coverage/flush.h"

#include <signal.h>
#include <windows.h>

enum { PATIENCE_MS = 2000 };

static LPTOP_LEVEL_EXCEPTION_FILTER previous_filter;

static DWORD WINAPI flush(void *unused)
{
    (void)unused;
    gt_coverage_flush();
    return 0;
}

/* NOLINTBEGIN(bugprone-signal-handler): on Windows only raise() calls the handlers of these signals
 */
/* The thread that crashed may have no stack left, or hold the heap's lock. */
static void flush_on_another_thread(void)
{
    HANDLE thread = CreateThread(NULL, 0, flush, NULL, 0, NULL);
    if (!thread)
        return;
    WaitForSingleObject(thread, PATIENCE_MS);
    CloseHandle(thread);
}
/* NOLINTEND(bugprone-signal-handler) */

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    flush_on_another_thread();
    return previous_filter ? previous_filter(exception) : EXCEPTION_CONTINUE_SEARCH;
}

/* The C library has put the default action back already. */
static void on_signal(int number)
{
    flush_on_another_thread();
    raise(number);
}

static BOOL WINAPI on_console_event(DWORD event)
{
    (void)event;
    flush_on_another_thread();
    return FALSE;
}

void gt_coverage_catch_crashes(void)
{
    previous_filter = SetUnhandledExceptionFilter(on_exception);
    SetConsoleCtrlHandler(on_console_event, TRUE);
    signal(SIGABRT, on_signal);
    signal(SIGTERM, on_signal);
}
