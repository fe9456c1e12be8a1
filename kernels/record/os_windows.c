#include "record/os.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

typedef wchar_t wide_path[GT_OS_LONGEST_PATH];

/* argv and the compiler's file names are in the system's code page, and so are not valid UTF-8. */
static bool widen(const char *text, wchar_t *wide, int capacity)
{
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, capacity) ||
           MultiByteToWideChar(CP_ACP, 0, text, -1, wide, capacity);
}

/* Copies last as long as the process, as getenv's results may be taken to. */
static const char *keep(char *text)
{
    static struct kept {
        char *text;
        struct kept *next;
    } * all;
    static SRWLOCK lock = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&lock);
    struct kept *found = all;
    while (found && strcmp(found->text, text) != 0)
        found = found->next;
    if (found) {
        free(text);
        text = found->text;
    } else if ((found = malloc(sizeof *found))) {
        *found = (struct kept){text, all};
        all = found;
    }
    ReleaseSRWLockExclusive(&lock);
    return text;
}

const char *gt_os_getenv(const char *name)
{
    wchar_t wide_name[256];
    const wchar_t *value =
        widen(name, wide_name, ARRAYSIZE(wide_name)) ? _wgetenv(wide_name) : NULL;
    if (!value)
        return NULL;
    int size = WideCharToMultiByte(CP_UTF8, 0, value, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size + 1, 1);
    if (!text)
        gt_os_give_up("gputest: out of memory\n", EXIT_FAILURE);
    WideCharToMultiByte(CP_UTF8, 0, value, -1, text, size, NULL, NULL);
    return keep(text);
}

FILE *gt_os_fopen(const char *path, const char *mode)
{
    wide_path wide;
    wchar_t wide_mode[8];
    if (widen(path, wide, ARRAYSIZE(wide)) && widen(mode, wide_mode, ARRAYSIZE(wide_mode)))
        return _wfopen(wide, wide_mode);
    errno = ENAMETOOLONG;
    return NULL;
}

bool gt_os_real_path(const char *path, char *real)
{
    wide_path wide;
    HANDLE file =
        widen(path, wide, ARRAYSIZE(wide))
            ? CreateFileW(wide, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL)
            : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD length = GetFinalPathNameByHandleW(file, wide, ARRAYSIZE(wide), VOLUME_NAME_DOS);
    CloseHandle(file);
    if (!length || length >= ARRAYSIZE(wide))
        return false;

    /* It comes as \\?\C:\folder or \\?\UNC\server\share. */
    wchar_t *start = wide + (wcsncmp(wide, L"\\\\?\\", 4) == 0 ? 4 : 0);
    if (wcsncmp(start, L"UNC\\", 4) == 0) {
        start += 2;
        *start = L'\\';
    }
    for (wchar_t *at = start; (at = wcschr(at, L'\\'));)
        *at = L'/';
    return WideCharToMultiByte(CP_UTF8, 0, start, -1, real, GT_OS_LONGEST_PATH, NULL, NULL);
}

bool gt_os_is_absolute(const char *path)
{
    return *path == '/' || *path == '\\' || (*path && path[1] == ':');
}

void *gt_os_alloc_aligned(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void gt_os_free_aligned(void *block)
{
    _aligned_free(block);
}

long long gt_os_microseconds(void)
{
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * 1000000 +
           ticks.QuadPart % rate.QuadPart * 1000000 / rate.QuadPart;
}

/* With the right to append and not to write, each write goes to the end whoever else has it open.
 */
bool gt_os_append(const char *path, const char *bytes, size_t length)
{
    wide_path wide;
    DWORD last_error = GetLastError(), written = 0;
    HANDLE file = widen(path, wide, ARRAYSIZE(wide))
                      ? CreateFileW(wide, FILE_APPEND_DATA | SYNCHRONIZE, SHARE_ALL, NULL,
                                    OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL)
                      : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return false;
    WriteFile(file, bytes, (DWORD)length, &written, NULL);
    CloseHandle(file);
    SetLastError(last_error);
    return written == length;
}

void gt_os_give_up(const char *message, int status)
{
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &written, NULL);
    _exit(status);
}
