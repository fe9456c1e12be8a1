/* Relocates the absolute paths in a build, after the project has been copied elsewhere. */
#pragma once

#include "base/buffer.h"
#include "results/results.h"

/* Absolute folders. Both are NULL if nothing has moved. */
typedef struct {
    const char *from, *to;
} gt_move;

/* `text` with every path in it relocated. It may be an option, a list or NULL. */
const char *gt_move_text(gt_arena *arena, gt_move move, const char *text);

/* The name that an absolute path had where the build was made. */
const char *gt_move_undo(gt_arena *arena, gt_move move, const char *path);

/* Gives the places of the cases their new names, from `root` if they are inside it. */
void gt_move_places(gt_arena *arena, gt_move move, const char *root, gt_cases cases);

/* Overwrites each "FROM/" in a file's bytes with `relative` and as many slashes as make it the same
 * length, which keeps any format intact. Does nothing if that does not fit. */
void gt_move_bytes(gt_move move, const char *relative, gt_buffer *bytes);
