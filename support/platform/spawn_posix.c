#include "platform/spawn.h"

#include "platform/fs.h"
#include "platform/unix.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The caller frees the array, but not the strings. */
static char **terminated(gt_strings list)
{
    char **array = gt_alloc((list.count + 1) * sizeof *array);
    return list.count ? memcpy(array, list.items, list.count * sizeof *array) : array;
}

static void redirect(posix_spawn_file_actions_t *actions, const gt_spawn_options *options,
                     int pipe_fd)
{
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    if (options->output_path)
        posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, options->output_path,
                                         O_WRONLY | O_CREAT | O_TRUNC, 0666);
    else
        posix_spawn_file_actions_adddup2(actions, pipe_fd, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(actions, options->errors_to_file ? STDOUT_FILENO : pipe_fd,
                                     STDERR_FILENO);
    if (options->dir)
        posix_spawn_file_actions_addchdir_np(actions, options->dir);
}

/* A test must not inherit our terminal, or the signals that we or our caller block or ignore. */
static void detach(posix_spawnattr_t *attributes)
{
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

int gt_spawn(const gt_spawn_options *options, int *pipe_fd, gt_error *err)
{
    int ends[2];
    if (!gt_unix_pipe(ends))
        return gt_fs_fail(err, "start", options->program);

    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    redirect(&actions, options, ends[1]);
    detach(&attributes);
    char **argv = terminated(options->argv), **environment = terminated(options->environment);

    pid_t pid = 0;
    gt_arena *scratch = gt_arena_open();
    int failure = posix_spawn(&pid, gt_unix_spawn_path(scratch, options->program, options->dir),
                              &actions, &attributes, argv, environment);
    gt_arena_close(scratch);
    free(argv);
    free(environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        errno = failure;
        return gt_fs_fail(err, "start", options->program);
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *pipe_fd = ends[0];
    return pid;
}

static gt_exit decode(int status)
{
    return WIFSIGNALED(status) ? (gt_exit){.signal = WTERMSIG(status)}
                               : (gt_exit){.code = WEXITSTATUS(status)};
}

int gt_spawn_reap(gt_exit *status)
{
    int raw;
    pid_t pid = waitpid(-1, &raw, WNOHANG);
    if (pid <= 0)
        return 0;
    *status = decode(raw);
    return pid;
}

void gt_spawn_stop(int pid, bool force)
{
    kill(pid, force ? SIGKILL : SIGTERM);
}

void gt_spawn_forget(int pid)
{
    (void)pid;
}

static bool run_to_end(gt_strings argv, const posix_spawn_file_actions_t *actions, gt_exit *status,
                       gt_error *err)
{
    char **array = terminated(argv);
    pid_t pid;
    int raw,
        failure = posix_spawnp(&pid, argv.items[0], actions, NULL, array, gt_unix_environment());
    free(array);
    if (failure) {
        errno = failure;
        return gt_fs_fail(err, "start", argv.items[0]);
    }
    while (waitpid(pid, &raw, 0) < 0) {
        if (errno != EINTR)
            return gt_fs_fail(err, "wait for", argv.items[0]);
    }
    *status = decode(raw);
    return true;
}

bool gt_spawn_wait(gt_strings argv, gt_exit *status, gt_error *err)
{
    return run_to_end(argv, NULL, status, err);
}

bool gt_spawn_wait_to_file(gt_strings argv, const char *path, gt_exit *status, gt_error *err)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, &(gt_spawn_options){.output_path = path, .errors_to_file = true}, -1);
    bool ran = run_to_end(argv, &actions, status, err);
    posix_spawn_file_actions_destroy(&actions);
    return ran;
}

char *gt_signal_describe(gt_arena *arena, int signal)
{
#define NAMED(name) [name] = #name
    static const char *const names[] = {
        NAMED(SIGABRT), NAMED(SIGALRM), NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGHUP),
        NAMED(SIGILL),  NAMED(SIGINT),  NAMED(SIGKILL), NAMED(SIGPIPE), NAMED(SIGQUIT),
        NAMED(SIGSEGV), NAMED(SIGSYS),  NAMED(SIGTERM), NAMED(SIGTRAP), NAMED(SIGUSR1),
        NAMED(SIGUSR2), NAMED(SIGXCPU), NAMED(SIGXFSZ),
    };
#undef NAMED
    if (signal > 0 && (size_t)signal < GT_COUNT(names) && names[signal])
        return gt_format(arena, "%s (%s)", names[signal], strsignal(signal));
    return gt_format(arena, "signal %d", signal);
}

bool gt_signal_is_from_loader(int signal)
{
    (void)signal;
    return false;
}

bool gt_exit_is_signal(gt_exit status, int signal)
{
    return status.signal == signal;
}
