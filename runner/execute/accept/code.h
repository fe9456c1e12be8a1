/* The code on the lines of source files, in a form that comments and indentation do not change. */
#pragma once

#include "base/list.h"
#include "base/map.h"

/* Set `arena`, and leave the rest zero. Each file is read once. */
typedef struct {
    gt_arena *arena;
    gt_map files;
} gt_code;

/* By line, from 0, with NULL for a line without code. Empty if the file cannot be read. */
gt_strings gt_code_lines(gt_code *code, const char *path);
/* Lines count from 1. NULL if there is no code there, or `path` is NULL. */
const char *gt_code_at(gt_code *code, const char *path, int line);
