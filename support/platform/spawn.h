/* Starts, signals and reaps processes, with posix_spawn or CreateProcess. libuv's uv_spawn forks,
 * which gets slower as the parent grows. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* How a process ended. */
typedef struct {
    int code;   /* if `signal` is 0 */
    int signal; /* the signal that ended it, on Windows the exception; or 0 */
} gt_exit;

typedef struct {
    const char *program;     /* a path: no search is made */
    gt_strings argv;         /* with the program's name first */
    gt_strings environment;  /* "NAME=value" */
    const char *dir;         /* the working directory; NULL for ours */
    const char *output_path; /* a file for standard output; NULL to send it to the pipe */
    bool errors_to_file;     /* standard error goes to that file too */
} gt_spawn_options;

/* Starts a process in a session or a Job Object of its own, with no standard input. `*pipe_fd`
 * gets our end of a pipe that carries its output (platform/events.h). Returns its id, or 0. */
int gt_spawn(const gt_spawn_options *options, int *pipe_fd, gt_error *err);

/* Collects one child that has ended. Returns its id, or 0 if there is none. */
int gt_spawn_reap(gt_exit *status);
/* Asks a process to end, or with `force` ends it. A negative id stands for that process group. */
void gt_spawn_stop(int pid, bool force);
/* Releases the handles for a process that gt_spawn started, and for its descendants. */
void gt_spawn_forget(int pid);

/* Runs a program, found on PATH, with our own streams and environment, and waits for it. */
bool gt_spawn_wait(gt_strings argv, gt_exit *status, gt_error *err);
/* The same, with both its output streams sent to the file at `path`. */
bool gt_spawn_wait_to_file(gt_strings argv, const char *path, gt_exit *status, gt_error *err);

/* Such as "SIGSEGV (Segmentation fault)" or "EXCEPTION_STACK_OVERFLOW (0xC00000FD)". */
char *gt_signal_describe(gt_arena *arena, int signal);
/* Whether it is a Windows status for a DLL that could not be loaded. */
bool gt_signal_is_from_loader(int signal);
/* Whether the process was killed by `signal`, which is not 0, or by its Windows equivalent. */
bool gt_exit_is_signal(gt_exit status, int signal);
