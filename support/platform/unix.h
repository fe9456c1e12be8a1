/* Where Linux and macOS differ in what the _posix files need. Private to platform/. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct stat;

int64_t gt_unix_modified_ns(const struct stat *status);
/* A pipe that no child inherits. Returns false, with errno set, on failure. */
bool gt_unix_pipe(int ends[2]);
char **gt_unix_environment(void);
/* What posix_spawn must be given to start `program` in `dir`, which may be NULL. */
const char *gt_unix_spawn_path(gt_arena *arena, const char *program, const char *dir);
