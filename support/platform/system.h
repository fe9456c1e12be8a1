/* Facts about this machine and this process. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

/* "linux", "macos" or "windows". */
const char *gt_system_os(void);
bool gt_system_is(const char *os);
/* Such as "linux-x86_64". */
char *gt_system_platform(gt_arena *arena);
/* The processors that this process may use. */
int gt_system_cpu_count(void);
int gt_system_pid(void);
/* Seconds on a monotonic clock. */
double gt_system_now(void);

/* The absolute path of the running program. */
char *gt_system_program(gt_arena *arena);
/* The installed lib/gputest folder, found from the running program, so a prefix can be moved. */
char *gt_system_support_dir(gt_arena *arena);
bool gt_system_change_dir(const char *dir, gt_error *err);

/* NULL if the variable is unset or empty. */
const char *gt_system_getenv(const char *name);
void gt_system_setenv(const char *name, const char *value);
void gt_system_unsetenv(const char *name);
/* Whether the first `length` bytes of two variables' names are the same to the system. */
bool gt_system_names_match(const char *a, const char *b, size_t length);
/* This process's "NAME=value" strings. */
gt_strings gt_system_environment(gt_arena *arena);
/* The separator in PATH and similar variables: ":" or ";". */
const char *gt_system_list_separator(void);
/* The folders of a PATH value. */
gt_strings gt_system_path_dirs(gt_arena *arena, const char *path_value);
/* The PATH value of some folders. */
char *gt_system_path_value(gt_arena *arena, gt_strings dirs);
/* Finds a program as a shell would, in `path_value` or, if that is NULL, in our PATH. Returns
 * its absolute path, or NULL. */
char *gt_system_find_program(gt_arena *arena, const char *name, const char *path_value);
/* What the file name of a program ends in: ".exe" or "". */
const char *gt_system_program_suffix(void);
/* The name that a shell knows the program at `path` by: "cl" for "C:/bin/cl.exe". */
char *gt_system_program_name(gt_arena *arena, const char *path);
/* The arguments that make the system's shell, sh or cmd.exe, run `script`. */
gt_strings gt_system_shell_command(gt_arena *arena, const char *script);
/* Adds `word` so that this shell hands it to a program as one argument, unchanged. */
void gt_system_quote(gt_buffer *out, const char *word);
/* `argv` as the one string that Ninja wants: for sh, or on Windows for CreateProcess. Returns NULL
 * if no string stands for it. */
char *gt_system_command_line(gt_arena *arena, gt_strings argv, gt_error *err);

/* Call it first in main(). Afterwards a write to a closed stream, to a broken pipe or past the file
 * size limit fails like any other, and no file that is opened later becomes a standard stream. */
void gt_system_protect_stdio(void);
/* The width of the terminal behind `stream`, or 0 if it is not one that can redraw a line. */
int gt_system_terminal_width(FILE *stream);
/* The file name under which the NVIDIA driver's library is loaded. */
const char *gt_system_driver_library(void);
/* The value of CUDA_VISIBLE_DEVICES that hides every GPU. */
const char *gt_system_no_gpus(void);
