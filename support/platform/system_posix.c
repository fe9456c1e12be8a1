#include "platform/system.h"

#include "base/path.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/unix.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/utsname.h>
#include <unistd.h>
#include <uv.h>

char *gt_system_platform(gt_arena *arena)
{
    struct utsname system;
    return gt_format(arena, "%s-%s", gt_system_os(),
                     uname(&system) == 0 ? system.machine : "unknown");
}

int gt_system_cpu_count(void)
{
#if UV_VERSION_HEX >= 0x012c00
    return (int)uv_available_parallelism();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
#endif
}

int gt_system_pid(void)
{
    return (int)getpid();
}

char *gt_system_program(gt_arena *arena)
{
    char path[PATH_MAX] = "";
    size_t size = sizeof path;
    uv_exepath(path, &size);
    return gt_arena_strdup(arena, path);
}

bool gt_system_change_dir(const char *dir, gt_error *err)
{
    if (chdir(dir) != 0)
        return gt_fs_fail(err, "enter", dir);
    setenv("PWD", dir, 1);
    return true;
}

void gt_system_setenv(const char *name, const char *value)
{
    setenv(name, value, 1);
}

bool gt_system_names_match(const char *a, const char *b, size_t length)
{
    return strncmp(a, b, length) == 0;
}

void gt_system_unsetenv(const char *name)
{
    unsetenv(name);
}

gt_strings gt_system_environment(gt_arena *arena)
{
    gt_strings variables = {0};
    gt_strings_add_array(arena, &variables, (const char *const *)gt_unix_environment());
    return variables;
}

const char *gt_system_list_separator(void)
{
    return ":";
}

gt_strings gt_system_path_dirs(gt_arena *arena, const char *path_value)
{
    if (!path_value)
        path_value = getenv("PATH");
    return gt_strings_split(arena, path_value ? path_value : "/usr/bin:/bin", ":");
}

char *gt_system_path_value(gt_arena *arena, gt_strings dirs)
{
    return gt_strings_join(arena, dirs, ":");
}

/* Links are kept: ccache and clang++ choose what to do by the name they were called by. */
static char *if_program(gt_arena *arena, const char *path)
{
    if (!gt_fs_is_program(path))
        return NULL;
    if (gt_path_is_absolute(path))
        return gt_arena_strdup(arena, path);
    const char *dir = gt_fs_real_path(arena, gt_path_dir(arena, path));
    return dir ? gt_path_join(arena, dir, gt_path_name(path)) : NULL;
}

char *gt_system_find_program(gt_arena *arena, const char *name, const char *path_value)
{
    if (strchr(name, '/'))
        return if_program(arena, name);
    gt_strings dirs = gt_system_path_dirs(arena, path_value);
    GT_EACH(const char *, dir, dirs) {
        char *found = if_program(arena, gt_format(arena, "%s/%s", *dir, name));
        if (found)
            return found;
    }
    return NULL;
}

const char *gt_system_program_suffix(void)
{
    return "";
}

char *gt_system_program_name(gt_arena *arena, const char *path)
{
    return gt_arena_strdup(arena, gt_path_name(path));
}

gt_strings gt_system_shell_command(gt_arena *arena, const char *script)
{
    gt_strings argv = {0};
    GT_STRINGS_ADD(arena, &argv, "/bin/sh", "-c", script);
    return argv;
}

void gt_system_quote(gt_buffer *out, const char *word)
{
    gt_text_quote_shell(out, word);
}

char *gt_system_command_line(gt_arena *arena, gt_strings argv, gt_error *err)
{
    (void)err;
    gt_buffer line = {0};
    GT_EACH(const char *, word, argv) {
        gt_buffer_puts(&line, line.length ? " " : "");
        gt_text_quote_shell(&line, *word);
    }
    return gt_buffer_finish(&line, arena);
}

static void do_nothing(int number)
{
    (void)number;
}

void gt_system_protect_stdio(void)
{
    /* open() takes the lowest free descriptor. With the wrong direction, its use still fails. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    /* Unlike SIG_IGN, a handler is not inherited by the programs that we start. */
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

int gt_system_terminal_width(FILE *stream)
{
    if (!isatty(fileno(stream)) || gt_text_equal(getenv("TERM"), "dumb"))
        return 0;
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

const char *gt_system_no_gpus(void)
{
    return "";
}
