/* A process tree: a process that we started, and its descendants. Orphans become our own children,
 * or on macOS strays. Their session id tells which tree they belong to or, if they left the
 * session, a variable in their environment. Private to process/. */
#pragma once

#include "base/list.h"

#define GT_TREE_VARIABLE "GPUTEST_FAMILY"

typedef struct gt_process_tree {
    struct gt_process_tree *next;
    int leader;
    char mark[32]; /* the value of GT_TREE_VARIABLE */
} gt_process_tree;

/* In each of these, `all` lists every tree that may still have processes, including `tree`. An
 * orphan that matches none of them is assigned to `tree` only if that is the last one left. */

/* A fast check, for a short-lived tree whose leader has just exited. */
bool gt_process_tree_is_surely_gone(const gt_process_tree *all, const gt_process_tree *tree);
/* Asks its processes to exit, or with `force` kills them. Returns their names. */
gt_strings gt_process_tree_stop(gt_arena *arena, const gt_process_tree *all,
                                const gt_process_tree *tree, bool force);
bool gt_process_tree_has_members(const gt_process_tree *all, const gt_process_tree *tree);
/* Kills its processes, and any that they start meanwhile, and waits briefly for them. Returns their
 * names. */
gt_strings gt_process_tree_end(gt_arena *arena, const gt_process_tree *all,
                               const gt_process_tree *tree);
