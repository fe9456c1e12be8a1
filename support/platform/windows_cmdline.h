/* A Windows program gets one string, and splits it into arguments itself. This writes such strings.
 * It is only text, so it is built and tested on every system. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

/* Adds `word` so that CommandLineToArgvW and the C libraries read it back as one argument. */
void gt_windows_quote(gt_buffer *out, const char *word);
/* The same for a line that cmd.exe reads first. It cannot pass a line break. */
void gt_windows_quote_cmd(gt_buffer *out, const char *word);

/* The arguments that make `cmd`, the path of cmd.exe, run `script`. */
gt_strings gt_windows_shell_command(gt_arena *arena, const char *cmd, const char *script);
/* Whether it has an extension that CreateProcess or cmd.exe starts. */
bool gt_windows_is_program_file(const char *path);

/* The command line for `argv`, which starts with the program's path. A batch file is run through
 * `cmd`, and the script of gt_windows_shell_command is passed as it is. Returns NULL if Windows
 * would cut the line short or change it. */
char *gt_windows_command_line(gt_arena *arena, gt_strings argv, const char *cmd, gt_error *err);
