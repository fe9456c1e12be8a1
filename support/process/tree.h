/* A process tree: a process that we started, and its descendants. Orphans become our own children,
 * or on macOS strays. Their session id tells which tree they belong to or, if they left the
 * session, a variable in their environment. Private to process/. */
#pragma once

#include "base/list.h"

#define GT_FAMILY_VARIABLE "GPUTEST_FAMILY"

typedef struct gt_family {
    struct gt_family *next;
    int leader;
    char mark[32]; /* the value of GT_FAMILY_VARIABLE */
} gt_family;

/* In each of these, `all` lists every tree that may still have processes, including `tree`. An
 * orphan that matches none of them is assigned to `tree` only if that is the last one left. */

/* A fast check, for a short-lived tree whose leader has just exited. */
bool gt_family_is_surely_gone(const gt_family *all, const gt_family *family);
/* Asks its processes to exit, or with `force` kills them. Returns their names. */
gt_strings gt_family_stop(gt_arena *arena, const gt_family *all, const gt_family *family,
                          bool force);
bool gt_family_has_members(const gt_family *all, const gt_family *family);
/* Kills its processes, and any that they start meanwhile, and waits briefly for them. Returns their
 * names. */
gt_strings gt_family_end(gt_arena *arena, const gt_family *all, const gt_family *family);
