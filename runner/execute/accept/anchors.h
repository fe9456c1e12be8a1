/* Describes a line of source so that it can be found again after its file has been edited or
 * reformatted. The description is the code of the statements on the line, and a `context` that
 * tells them from others with the same code. */
#pragma once

#include "base/list.h"
#include "base/map.h"

/* Set `arena`, and leave the rest zero. Each file is read once. */
typedef struct {
    gt_arena *arena;
    gt_map files;
} gt_anchors;

typedef struct {
    const char *code; /* NULL if the line has none, or its file cannot be read */
    /* Hashes of its function's name and of the two statements on each side, and its number among
     * those that agree in all this. Without it, `code` is the text of one line. */
    const char *context;
} gt_anchor;

/* Lines count from 1. `path` may be NULL. */
gt_anchor gt_anchor_describe(gt_anchors *anchors, const char *path, int line);
/* Whether the anchor is now on that line of the file. It was once near `old_line`. A anchor without
 * a context is on every line that has its code. */
bool gt_anchor_is_at(gt_anchors *anchors, gt_anchor anchor, int old_line, const char *path,
                     int line);
/* The first line of the file that it is on, or 0. */
int gt_anchor_find(gt_anchors *anchors, gt_anchor anchor, int old_line, const char *path);
