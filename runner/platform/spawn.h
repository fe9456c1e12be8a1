/* Starts, signals and reaps processes. libuv's own uv_spawn forks, which costs more the more
 * memory the parent has, so this uses the system's direct way. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* How a process ended. */
typedef struct {
    int code;   /* if `signal` is 0 */
    int signal; /* the signal that ended it, or 0 */
} gt_exit;

typedef struct {
    const char *program;     /* a path: no search is made */
    gt_strings argv;         /* with the program's name first */
    gt_strings environment;  /* "NAME=value" */
    const char *dir;         /* the working directory; NULL for ours */
    const char *output_path; /* a file for standard output; NULL to send it to the pipe */
    bool errors_to_file;     /* standard error goes to that file too */
} gt_spawn_options;

/* Starts a process in a session of its own, with no standard input. `*pipe_fd` gets the
 * non-blocking end of a pipe that carries its output. Returns the process id, or 0. */
int gt_spawn(const gt_spawn_options *options, int *pipe_fd, gt_error *err);

/* Reads what is waiting in such a pipe. Returns 0 at its end, and -1 if nothing is waiting. */
long gt_spawn_read(int pipe_fd, char *bytes, size_t size);
void gt_spawn_close(int pipe_fd);

/* Collects one child that has ended. Returns its id, or 0 if there is none. */
int gt_spawn_reap(gt_exit *status);
/* Asks a process to end, or with `force` ends it. A negative id stands for that process group. */
void gt_spawn_stop(int pid, bool force);

/* Runs a program, found on PATH, with our own streams and environment, and waits for it. */
bool gt_spawn_wait(gt_strings argv, gt_exit *status, gt_error *err);

/* Such as "SIGSEGV (Segmentation fault)". */
char *gt_signal_describe(gt_arena *arena, int signal);
/* Whether our caller has asked that `signal` not end us, as nohup does for a hangup. */
bool gt_signal_is_waived(int signal);
