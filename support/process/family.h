/* A family is a process that we started and all that descends from it. Members that outlive their
 * parent become our own children, or on macOS strays; they are told apart by their session or, if
 * they left that too, by a variable in their environment. Private to process/. */
#pragma once

#include "base/list.h"

#define GT_FAMILY_VARIABLE "GPUTEST_FAMILY"

typedef struct gt_family {
    struct gt_family *next;
    int leader;
    char mark[32]; /* the value of GT_FAMILY_VARIABLE */
} gt_family;

/* In each of these, `all` lists every family that may still have members, `family` among them. A
 * child that shows no sign of any belongs to `family` only if that is the last one. */

/* A quick test, for a family whose leader has just ended after a short life. */
bool gt_family_is_surely_gone(const gt_family *all, const gt_family *family);
/* Asks the members to end, or with `force` ends them. Returns their names. */
gt_strings gt_family_stop(gt_arena *arena, const gt_family *all, const gt_family *family,
                          bool force);
bool gt_family_has_members(const gt_family *all, const gt_family *family);
/* Ends the members, and any that they start meanwhile, and waits briefly until they are gone.
 * Returns their names. */
gt_strings gt_family_end(gt_arena *arena, const gt_family *all, const gt_family *family);
