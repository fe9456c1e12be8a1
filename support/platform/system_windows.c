#include "platform/system.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/wide_windows.h"
#include "platform/windows_cmdline.h"

#include <direct.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { LONGEST_PATH = 32768 };

const char *gt_system_os(void)
{
    return "windows";
}

char *gt_system_platform(gt_arena *arena)
{
    SYSTEM_INFO system;
    GetNativeSystemInfo(&system);
    return gt_format(arena, "windows-%s",
                     system.wProcessorArchitecture == PROCESSOR_ARCHITECTURE_AMD64   ? "x86_64"
                     : system.wProcessorArchitecture == PROCESSOR_ARCHITECTURE_ARM64 ? "arm64"
                                                                                     : "unknown");
}

/* The mask is of one group of up to 64 processors, so it tells only of a limit within that. */
int gt_system_cpu_count(void)
{
    DWORD_PTR ours = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
    int count = ours != all ? __builtin_popcountll(ours)
                            : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count > 0 ? count : 1;
}

int gt_system_pid(void)
{
    return (int)GetCurrentProcessId();
}

char *gt_system_program(gt_arena *arena)
{
    wchar_t path[LONGEST_PATH];
    path[GetModuleFileNameW(NULL, path, LONGEST_PATH - 1)] = L'\0';
    const char *started_as = gt_narrow(arena, path), *real = gt_fs_real_path(arena, started_as);
    return gt_path_join(arena, ".", real ? real : started_as);
}

bool gt_system_change_dir(const char *dir, gt_error *err)
{
    return _chdir(dir) == 0 || gt_fs_fail(err, "enter", dir);
}

void gt_system_setenv(const char *name, const char *value)
{
    _putenv_s(name, value);
}

void gt_system_unsetenv(const char *name)
{
    _putenv_s(name, "");
}

bool gt_system_names_match(const char *a, const char *b, size_t length)
{
    return _strnicmp(a, b, length) == 0;
}

/* Entries such as "=C:=C:\work" are cmd.exe's notes of each drive's folder, and no variables. */
gt_strings gt_system_environment(gt_arena *arena)
{
    gt_strings variables = {0};
    wchar_t *block = GetEnvironmentStringsW();
    for (const wchar_t *entry = block; entry && *entry; entry += wcslen(entry) + 1) {
        if (*entry != L'=')
            gt_strings_add(arena, &variables, gt_narrow(arena, entry));
    }
    if (block)
        FreeEnvironmentStringsW(block);
    return variables;
}

const char *gt_system_list_separator(void)
{
    return ";";
}

/* Quotes protect a ';' in a folder's name. */
gt_strings gt_system_path_dirs(gt_arena *arena, const char *path_value)
{
    const char *c = path_value ? path_value : getenv("PATH");
    gt_strings dirs = {0};
    gt_buffer dir = {0};
    for (bool is_quoted = false; c; c = *c ? c + 1 : NULL) {
        if (*c == '"')
            is_quoted = !is_quoted;
        else if (*c && (*c != ';' || is_quoted))
            gt_buffer_putc(&dir, *c);
        else if (dir.length)
            gt_strings_add(arena, &dirs, gt_buffer_finish(&dir, arena));
    }
    return dirs;
}

char *gt_system_path_value(gt_arena *arena, gt_strings dirs)
{
    gt_buffer value = {0};
    GT_EACH(const char *, dir, dirs) {
        const char *quote = strchr(*dir, ';') ? "\"" : "";
        gt_buffer_printf(&value, "%s%s%s%s", value.length ? ";" : "", quote,
                         gt_text_replace(arena, *dir, "/", "\\"), quote);
    }
    return gt_buffer_finish(&value, arena);
}

static char *absolute(gt_arena *arena, const char *path)
{
    char *full = _fullpath(NULL, path, 0), *copy = gt_path_join(arena, ".", full ? full : path);
    free(full);
    return copy;
}

static char *if_program(gt_arena *arena, const char *path, gt_strings extensions)
{
    if (gt_fs_is_program(path))
        return absolute(arena, path);
    GT_EACH(const char *, extension, extensions) {
        const char *longer = gt_format(arena, "%s%s", path, *extension);
        if (gt_fs_is_program(longer))
            return absolute(arena, longer);
    }
    return NULL;
}

/* Unlike cmd.exe, this does not look in the working directory first. */
char *gt_system_find_program(gt_arena *arena, const char *name, const char *path_value)
{
    const char *listed = gt_system_getenv("PATHEXT");
    gt_strings extensions = gt_strings_split(
        arena, listed ? _strlwr(gt_arena_strdup(arena, listed)) : ".com;.exe;.bat;.cmd", ";");
    if (gt_path_has_dir(name))
        return if_program(arena, name, extensions);
    gt_strings dirs = gt_system_path_dirs(arena, path_value);
    GT_EACH(const char *, dir, dirs) {
        char *found = if_program(arena, gt_path_join(arena, *dir, name), extensions);
        if (found)
            return found;
    }
    return NULL;
}

const char *gt_system_program_suffix(void)
{
    return ".exe";
}

char *gt_system_program_name(gt_arena *arena, const char *path)
{
    return _strlwr(gt_windows_is_program_file(path) ? gt_path_stem(arena, path)
                                                    : gt_arena_strdup(arena, gt_path_name(path)));
}

/* Not %ComSpec%, which may name a shell with other rules. */
static const char *cmd_path(gt_arena *arena)
{
    wchar_t dir[MAX_PATH] = L"";
    GetSystemDirectoryW(dir, GT_COUNT(dir));
    return gt_path_join(arena, gt_narrow(arena, dir), "cmd.exe");
}

gt_strings gt_system_shell_command(gt_arena *arena, const char *script)
{
    return gt_windows_shell_command(arena, cmd_path(arena), script);
}

void gt_system_quote(gt_buffer *out, const char *word)
{
    gt_windows_quote_cmd(out, word);
}

char *gt_system_command_line(gt_arena *arena, gt_strings argv, gt_error *err)
{
    return gt_windows_command_line(arena, argv, cmd_path(arena), err);
}

/* Here such writes only fail. */
void gt_system_protect_stdio(void) {}

int gt_system_terminal_width(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    CONSOLE_SCREEN_BUFFER_INFO screen;
    DWORD mode = 0;
    if (!GetConsoleMode(console, &mode) || !(mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !GetConsoleScreenBufferInfo(console, &screen) || gt_text_equal(getenv("TERM"), "dumb"))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

const char *gt_system_driver_library(void)
{
    return "nvcuda.dll";
}

/* Much of Windows takes an empty variable for one that is not set. */
const char *gt_system_no_gpus(void)
{
    return "-1";
}
