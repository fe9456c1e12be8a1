/* Runs before main() in each of our programs, so that the rest may treat text as on other systems.
 * The manifest makes UTF-8 the code page of arguments, variables and file names. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

/* Keeps mingw-w64 from expanding wildcards in our arguments: they are patterns of names. */
int _dowildcard = 0;

static UINT first_code_page;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(first_code_page);
}

static void prepare_stream(FILE *stream)
{
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    if (!GetConsoleMode(handle, &mode)) {
        _setmode(_fileno(stream), _O_BINARY);
        return;
    }
    SetConsoleMode(handle, mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    if (!first_code_page && (first_code_page = GetConsoleOutputCP()) != 0) {
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_console);
    }
}

__attribute__((constructor)) static void start(void)
{
    if (GetACP() != CP_UTF8) {
        fputs("gputest: error: this needs Windows 10 version 1903 or later, for UTF-8\n", stderr);
        exit(2);
    }
    /* Children inherit this: a crash or a missing DLL ends a test, and opens no dialog. */
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    _setmode(_fileno(stdin), _O_BINARY);
    prepare_stream(stdout);
    prepare_stream(stderr);
}
